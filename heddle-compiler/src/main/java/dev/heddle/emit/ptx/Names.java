package dev.heddle.emit.ptx;

import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The PTX identifier of each symbol. A name that PTX allows is kept. Any other is changed in a way
 * that depends on nothing else unless two collide, so that separate modules still link.
 */
public final class Names {
  private final IrModule module;
  private final Map<Global, String> changed = new HashMap<>();

  /**
   * @param exposed internal symbols that PTX needs visible, which must not meet another module's
   *     unless assembly names them
   */
  public Names(IrModule module, Set<Global> exposed) {
    this.module = module;
    Set<String> taken = new HashSet<>();
    String moduleMark = exposed.isEmpty() ? "" : Identifiers.SEPARATOR + fingerprint(module);
    // Visible symbols choose first: only their names matter outside.
    for (boolean internal : new boolean[] {false, true}) {
      for (Global global : module.globals()) {
        if ((global.linkage() == Linkage.INTERNAL) != internal) {
          continue;
        }
        boolean marked =
            exposed.contains(global) && !module.assembly().names().contains(global.name());
        if (marked || !isUsable(global.name(), module)) {
          String wanted = Identifiers.identifier(global.name()) + (marked ? moduleMark : "");
          String name = wanted;
          while (module.find(name) != null || !isUsable(name, module) || !taken.add(name)) {
            name = wanted + "$" + (changed.size() + taken.size());
            wanted = name;
          }
          changed.put(global, name);
        }
      }
    }
  }

  /** The identifier for a name, unless it collides with another. */
  public static String spelling(String name) {
    return Identifiers.isFreeIdentifier(name) ? name : Identifiers.identifier(name);
  }

  /** False for a symbol that was removed as unused, which a debug marker may still name. */
  public boolean has(Global global) {
    return global.equals(module.find(global.name()));
  }

  public String of(Global global) {
    return changed.isEmpty() ? global.name() : changed.getOrDefault(global, global.name());
  }

  /** A function's parameters would hide a symbol of the same name. */
  private static boolean isUsable(String name, IrModule module) {
    String owner = Identifiers.parameterOwner(name);
    return Identifiers.isFreeIdentifier(name) && (owner == null || module.find(owner) == null);
  }

  private static String fingerprint(IrModule module) {
    long hash = 0;
    for (Global global : module.globals()) {
      hash = hash * 1_000_003 + global.name().hashCode();
    }
    return Long.toHexString(hash);
  }
}
