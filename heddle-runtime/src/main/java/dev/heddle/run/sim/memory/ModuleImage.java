package dev.heddle.run.sim.memory;

import dev.heddle.run.DeviceException;
import dev.heddle.run.sim.ptx.Initializer;
import dev.heddle.run.sim.ptx.ParsedModule;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Variable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A loaded module's place in device memory: its variables, initialised, and its functions. */
public final class ModuleImage {
  private static final int FIRST_INDEPENDENT_ARCHITECTURE = 70;
  private static final int MANAGED_GAP = 1024;

  private final ParsedModule module;
  private final DeviceMemory memory;
  private final IdentityHashMap<Variable, Region> regions = new IdentityHashMap<>();
  private final List<Region> others = new ArrayList<>();
  private final Map<String, Long> addresses = new LinkedHashMap<>();
  private final Map<Long, PtxFunction> functions = new HashMap<>();

  public ModuleImage(ParsedModule module, DeviceMemory memory) {
    this.module = module;
    this.memory = memory;
    for (PtxFunction function : module.functions()) {
      long address = memory.newFunctionAddress();
      addresses.put(function.name(), address);
      functions.put(address, function);
    }
    List<Variable> variables = definedIn(module);
    try {
      variables.forEach(this::allocate);
      variables.forEach(this::initialize);
    } catch (DeviceException | OutOfMemoryError e) {
      unload();
      throw e;
    }
  }

  /** Returns the global and constant variables that a module defines outside its functions. */
  public static List<Variable> definedIn(ParsedModule module) {
    List<Variable> defined = new ArrayList<>();
    for (Variable variable : module.variables()) {
      if (variable.space() != Space.SHARED
          && !variable.isExternal()
          && !variable.type().isOpaque()) {
        defined.add(variable);
      }
    }
    return defined;
  }

  public ParsedModule module() {
    return module;
  }

  /** Returns whether the module is for a GPU whose warps run in lockstep. */
  public boolean isLockstep() {
    return module.architecture() < FIRST_INDEPENDENT_ARCHITECTURE;
  }

  public DeviceMemory memory() {
    return memory;
  }

  /** Returns the region of a global or constant variable; a function's own is made on first use. */
  public Region regionOf(Variable variable) {
    Region region = regions.get(variable);
    if (region == null) {
      if (variable.isExternal() || variable.space() == Space.SHARED) {
        throw module.error(
            variable.line(), variable.name() + " has no definition in device memory");
      }
      region = allocate(variable);
      initialize(variable);
    }
    return region;
  }

  public long addressOf(PtxFunction function) {
    return Objects.requireNonNull(addresses.get(function.name()));
  }

  public Map<String, Long> functionAddresses() {
    return Collections.unmodifiableMap(addresses);
  }

  public @Nullable PtxFunction functionAt(long address) {
    return functions.get(address);
  }

  /** Returns zeros that no variable of the PTX names, and that last as long as the module. */
  public Region reserve(Space space, String name, long size, int alignment) {
    others.add(memory.regions(space).allocate(name, size, alignment));
    return others.getLast();
  }

  /** Frees the variables. */
  public void unload() {
    others.addAll(regions.values());
    for (Region region : others) {
      memory.regions(region.space()).free(region);
    }
    regions.clear();
    others.clear();
  }

  private Region allocate(Variable variable) {
    RegionMap space = memory.regions(variable.space());
    Region region =
        variable.isManaged() && variable.space() == Space.GLOBAL
            ? space.map(variable.name(), hostMemoryFor(variable))
            : space.allocate(variable.name(), variable.size(), variable.alignment());
    regions.put(variable, region);
    return region;
  }

  /** The room after it keeps a small overrun from reaching another variable. */
  private static MemorySegment hostMemoryFor(Variable variable) {
    return Arena.ofAuto()
        .allocate(variable.size() + MANAGED_GAP, variable.alignment())
        .asSlice(0, variable.size());
  }

  private void initialize(Variable variable) {
    Initializer initializer = variable.initializer();
    if (initializer == null) {
      return;
    }
    Region region = regionOf(variable);
    region.write(0, initializer.bytes());
    for (Initializer.Reference reference : initializer.references()) {
      long value = resolve(reference, variable.line()) + reference.addend();
      long index = (long) region.firstIndex() + reference.offset();
      for (int i = 0; i < reference.bytes(); i++) {
        region.store(index + i, 1, value >>> reference.shift() >>> (8 * i));
      }
    }
  }

  private long resolve(Initializer.Reference reference, int line) {
    PtxFunction function = module.function(reference.symbol());
    if (function != null) {
      return addressOf(function);
    }
    Variable target = module.variable(reference.symbol());
    if (target == null) {
      throw module.error(line, reference.symbol() + " is not declared");
    }
    return regionOf(target).base() + (reference.generic() ? Windows.startOf(target.space()) : 0);
  }
}
