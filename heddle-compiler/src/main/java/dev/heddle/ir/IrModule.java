package dev.heddle.ir;

import dev.heddle.diag.CompileError;
import dev.heddle.target.AddressSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The symbols of one module, in the order of the input, and what it says about itself. */
public final class IrModule {
  private final boolean shortPointers;
  private final List<Global> globals;
  private final Map<String, Global> byName;
  private final Map<String, Long> flags = new HashMap<>();
  private final List<Metadata> compileUnits = new ArrayList<>();
  private final ModuleAssembly assembly = new ModuleAssembly();
  private String sourceName = "";
  private String triple = "";
  private String targetCpu = "";
  private int statedPtx;
  private String producer = "";

  public IrModule(boolean shortPointers) {
    this(shortPointers, 0);
  }

  /** With room for so many symbols, since each growth of a large table misses the cache for all. */
  public IrModule(boolean shortPointers, int expectedSymbols) {
    this.shortPointers = shortPointers;
    globals = new ArrayList<>(expectedSymbols);
    byName = HashMap.newHashMap(expectedSymbols);
  }

  /** Whether shared, constant and local pointers have 32 bits. */
  public boolean hasShortPointers() {
    return shortPointers;
  }

  public Type pointer(AddressSpace space) {
    return Type.pointer(space, shortPointers);
  }

  public List<Global> globals() {
    return Collections.unmodifiableList(globals);
  }

  /** A new list of the functions that have a body. */
  public List<Function> definitions() {
    List<Function> definitions = new ArrayList<>();
    for (Global global : globals) {
      if (global instanceof Function function && !function.isDeclaration()) {
        definitions.add(function);
      }
    }
    return definitions;
  }

  public @Nullable Global find(String name) {
    return byName.get(name);
  }

  /**
   * The place of a symbol in {@link #globals}, or -1. It changes only when symbols are removed. An
   * array by this index takes far less memory than a map, and is read in order.
   */
  public int indexOf(Global global) {
    int index = global.index;
    return index < globals.size() && globals.get(index).equals(global) ? index : -1;
  }

  public void add(Global global) {
    if (byName.putIfAbsent(global.name(), global) != null) {
      throw new CompileError(global.position(), global + " is defined twice");
    }
    global.index = globals.size();
    globals.add(global);
  }

  /** Adds a symbol that no other module sees, under another name if its own is taken. */
  public void addRenaming(Global global) {
    String wanted = global.name();
    for (int n = globals.size(); byName.containsKey(global.name()); n++) {
      global.setName(wanted + "_" + n);
    }
    add(global);
  }

  /** Gives a symbol a name that no other has. */
  public void rename(Global global, String name) {
    byName.remove(global.name());
    global.setName(name);
    byName.put(name, global);
  }

  /** The function of that name, which is declared if the module has none. */
  public Function declare(String name, Signature signature, int attributes) {
    Global known = byName.get(name);
    if (known instanceof Function function) {
      return function;
    }
    Function declared = new Function(name, signature);
    declared.setAttributes(attributes);
    add(declared);
    return declared;
  }

  /** Each symbol still has its old index when it is tested. */
  public void removeIf(Predicate<Global> unwanted) {
    int kept = 0;
    for (int i = 0; i < globals.size(); i++) {
      Global global = globals.get(i);
      if (unwanted.test(global)) {
        byName.remove(global.name());
      } else {
        if (kept < i) {
          global.index = kept;
          globals.set(kept, global);
        }
        kept++;
      }
    }
    globals.subList(kept, globals.size()).clear();
  }

  /** An integer among {@code llvm.module.flags}, or 0. */
  public long flag(String name) {
    return flag(name, 0);
  }

  public long flag(String name, long otherwise) {
    return flags.getOrDefault(name, otherwise);
  }

  public void setFlag(String name, long value) {
    flags.put(name, value);
  }

  /** The units of {@code llvm.dbg.cu}; none in a module without debug information. */
  public List<Metadata> compileUnits() {
    return Collections.unmodifiableList(compileUnits);
  }

  public void addCompileUnit(Metadata unit) {
    compileUnits.add(unit);
  }

  /** The {@code source_filename}, or else the name of the input. */
  public String sourceName() {
    return sourceName;
  }

  public void setSourceName(String sourceName) {
    this.sourceName = sourceName;
  }

  /** The target triple, or "". */
  public String triple() {
    return triple;
  }

  public void setTriple(String triple) {
    this.triple = triple;
  }

  /** The {@code target-cpu} of the module's functions, or "". */
  public String targetCpu() {
    return targetCpu;
  }

  public void setTargetCpu(String targetCpu) {
    this.targetCpu = targetCpu;
  }

  /** The highest {@code +ptxNN} in the {@code target-features} of its functions, or 0. */
  public int statedPtx() {
    return statedPtx;
  }

  public void statePtx(int version) {
    statedPtx = Math.max(statedPtx, version);
  }

  /** The first {@code llvm.ident}, or "". */
  public String producer() {
    return producer;
  }

  public void setProducer(String producer) {
    this.producer = producer;
  }

  public ModuleAssembly assembly() {
    return assembly;
  }
}
