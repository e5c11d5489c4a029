package dev.heddle.pipeline;

import dev.heddle.ir.Attribute;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.opt.Plan;
import dev.heddle.opt.slots.SplitSlots;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of the optimiser.
 *
 * @param level from 0 to 3
 * @param optimizedInput whether another optimiser has seen the module, or null to guess
 */
public record Effort(int level, @Nullable Boolean optimizedInput, Schedule schedule) {
  Plan planFor(IrModule module) {
    if (level < 2) {
      return new Plan(level, false); // Nothing would ask.
    }
    return new Plan(level, optimizedInput != null ? optimizedInput : looksOptimized(module));
  }

  /**
   * Only on evidence: a call marked {@code tail}, and no scalar variable on the stack. A wrong yes
   * costs the kernel's speed, and a wrong no only ours. Libraries, whose functions the linker has
   * made internal, do not count.
   */
  private static boolean looksOptimized(IrModule module) {
    if (module.flag("heddle-unoptimized") != 0) {
      return false;
    }
    boolean found = false;
    for (Function function : module.definitions()) {
      boolean own = function.isKernel() || function.linkage() != Linkage.INTERNAL;
      if (own && !function.hasAny(Attribute.OPT_NONE)) {
        if (SplitSlots.hasPlainVariable(function.body())) {
          return false;
        }
        found |= function.hasAny(Attribute.OPTIMIZED);
      }
    }
    return found;
  }
}
