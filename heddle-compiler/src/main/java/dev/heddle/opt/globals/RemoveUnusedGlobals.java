package dev.heddle.opt.globals;

import dev.heddle.analysis.References;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.SymbolSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Removes the definitions that nothing reaches and that no other module may count on. */
public final class RemoveUnusedGlobals {
  private RemoveUnusedGlobals() {}

  /**
   * Internal functions always go. Variables and C++'s inline functions go only if {@code thorough}:
   * input that may have been optimised has kept those on purpose, and the host may look them up.
   */
  public static boolean run(IrModule module, boolean thorough) {
    SymbolSet reached = new SymbolSet(module);
    Deque<Global> work = new ArrayDeque<>();
    Consumer<Global> reach =
        global -> {
          if (reached.add(global)) {
            work.add(global);
          }
        };
    List<Global> globals = module.globals();
    List<Global> roots = new ArrayList<>(globals);
    if (!roots.removeIf(global -> mayGo(global, thorough))) {
      return false;
    }
    roots.forEach(reach);
    while (!work.isEmpty()) {
      References.forEach(work.remove(), reach);
    }
    int before = globals.size();
    module.removeIf(global -> !reached.contains(global));
    return module.globals().size() != before;
  }

  private static boolean mayGo(Global global, boolean thorough) {
    Linkage linkage = global.linkage();
    if (global.isRetained() || global.isDeclaration() || !linkage.isDiscardable()) {
      return false;
    }
    if (global instanceof Function function) {
      boolean unseen = linkage == Linkage.INTERNAL || linkage == Linkage.AVAILABLE_EXTERNALLY;
      return !function.isKernel() && (thorough || unseen);
    }
    return thorough;
  }
}
