package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.memory.RegionMap;
import dev.heddle.run.sim.ptx.ParsedModule;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Variable;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The addresses of a launch's shared variables, which get them as code first names them. */
public final class SharedLayout {
  /** The most shared memory that any GPU gives a block. */
  public static final int MAX_BYTES = 227 << 10;

  private static final int MAX_PORTABLE_STATIC_BYTES = 48 << 10;
  private static final int DYNAMIC_ALIGNMENT = 16;
  private static final int RESERVED_BYTES = 1024;

  private final RegionMap regions = RegionMap.of(Space.SHARED);
  private final IdentityHashMap<Variable, Region> placed = new IdentityHashMap<>();
  private final ParsedModule module;
  private final int dynamicBytes;
  private final boolean portable;
  private @Nullable Region dynamic;
  private @Nullable Region reserved;
  private long bytes;

  SharedLayout(ParsedModule module, int dynamicBytes, Rules rules) {
    this.module = module;
    this.dynamicBytes = dynamicBytes;
    bytes = dynamicBytes;
    portable = !module.isArchitectureSpecific() && rules == Rules.CURRENT;
  }

  public long addressOf(Variable variable) {
    Region region = placed.get(variable);
    if (region == null) {
      region = variable.isExternal() ? dynamic(variable) : place(variable);
      placed.put(variable, region);
    }
    return region.base();
  }

  /**
   * Lays out all of a kernel's variables as ptxas does: side by side in the given order, and then
   * the dynamic memory. From sm_90 on they start after the reserved kilobyte.
   */
  public void pack(List<Variable> variables) {
    regions.packFrom(module.architecture() >= 90 ? RESERVED_BYTES : 0);
    variables.stream().filter(variable -> !variable.isExternal()).forEach(this::addressOf);
    variables.forEach(this::addressOf);
  }

  /** Gives machine code, which has laid out its own variables, so many bytes from address 0. */
  public void placeWhole(long size) {
    // ptxas widens loads beyond the last variable's end.
    long whole = Math.ceilDiv(size, DYNAMIC_ALIGNMENT) * DYNAMIC_ALIGNMENT;
    regions.allocate("the block's variables", whole, DYNAMIC_ALIGNMENT);
  }

  /** Returns the memory that CUDA's own libraries find through special registers. */
  public Region reserved() {
    if (reserved == null) {
      reserved = regions.allocate("reserved shared memory", RESERVED_BYTES, RESERVED_BYTES);
    }
    return reserved;
  }

  /** Returns the size of the dynamic memory and the variables placed so far. */
  public long bytes() {
    return bytes;
  }

  List<Region> regions() {
    return regions.regions();
  }

  private Region place(Variable variable) {
    bytes += variable.size();
    long fixed = bytes - dynamicBytes;
    if (fixed > MAX_PORTABLE_STATIC_BYTES && portable) {
      throw module.error(
          variable.line(),
          "with %s a block has %d bytes of static shared memory; above %d it has to be dynamic"
              .formatted(variable.name(), fixed, MAX_PORTABLE_STATIC_BYTES));
    }
    if (bytes > MAX_BYTES) {
      String needs = "with " + variable.name() + " a block needs " + bytes + " bytes";
      throw module.error(variable.line(), needs + " of shared memory; the limit is " + MAX_BYTES);
    }
    return regions.allocate(variable.name(), variable.size(), variable.alignment());
  }

  /** All external arrays are the same memory, which has to suit each of them. */
  private Region dynamic(Variable first) {
    if (dynamic == null) {
      int alignment = Math.max(first.alignment(), DYNAMIC_ALIGNMENT);
      for (Variable other : module.variables()) {
        if (other.space() == Space.SHARED && other.isExternal()) {
          alignment = Math.max(alignment, other.alignment());
        }
      }
      dynamic = regions.allocate(first.name(), dynamicBytes, alignment);
    }
    return dynamic;
  }
}
