package dev.heddle.opt.globals;

import dev.heddle.ir.Access;
import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * Aligns shared variables for the widest access, where that needs no padding. Padding could take a
 * kernel over its limit of shared memory, so one variable of an odd size leaves all as they are.
 *
 * <pre>
 *   shared float tile[64], align 4   =>   shared float tile[64], align 16
 * </pre>
 */
public final class AlignSharedArrays {
  private AlignSharedArrays() {}

  public static void run(IrModule module) {
    List<Variable> own = new ArrayList<>();
    for (Global global : module.globals()) {
      if (global instanceof Variable variable && variable.space().isShared()) {
        if (variable.type().size() % Access.WIDEST != 0) {
          return;
        }
        if (variable.linkage() == Linkage.INTERNAL) {
          own.add(variable);
        }
      }
    }
    for (Variable variable : own) {
      variable.setAlignment(Math.max(variable.alignment(), Access.WIDEST));
    }
  }
}
