package dev.heddle.opt.globals;

import dev.heddle.analysis.References;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.SymbolSet;
import dev.heddle.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Global dead code elimination: removes the definitions that nothing reaches and that no other
 * module may count on.
 *
 * <pre>
 *   internal f() { ... }          =>   kernel k() { no call of f }
 *   kernel k() { no call of f }
 * </pre>
 */
public final class RemoveUnusedGlobals {
  private RemoveUnusedGlobals() {}

  /**
   * An internal function always goes. A {@code linkonce} function goes if it {@code wasUsed} before
   * the optimiser ran: one that the input kept without a use is there on purpose. A variable stays,
   * since the host may look it up, unless it is a constant table of addresses: an unused vtable
   * would keep functions alive, and may name some that no module defines.
   *
   * @param wasUsed null at {@code -O0}, where only internal functions go
   */
  public static boolean run(IrModule module, @Nullable Predicate<Function> wasUsed) {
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
    if (!roots.removeIf(global -> mayGo(global, wasUsed))) {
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

  private static boolean mayGo(Global global, @Nullable Predicate<Function> wasUsed) {
    Linkage linkage = global.linkage();
    if (global.isDeclaration()) {
      // Unlike a function's, it would be printed, and then nvlink wants a definition.
      return global instanceof Variable && !global.isRetained();
    }
    if (global.isRetained() || !linkage.isDiscardable()) {
      return false;
    }
    if (global instanceof Function function) {
      boolean unseen = linkage == Linkage.INTERNAL || linkage == Linkage.AVAILABLE_EXTERNALLY;
      return !function.isKernel() && (unseen || (wasUsed != null && wasUsed.test(function)));
    }
    return wasUsed != null && global instanceof Variable variable && isAddressTable(variable);
  }

  private static boolean isAddressTable(Variable variable) {
    Initializer initializer = variable.initializer();
    return variable.isConstant() && initializer != null && !initializer.addresses().isEmpty();
  }
}
