package dev.heddle.pipeline;

import dev.heddle.ir.Attribute;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.opt.slots.SplitSlots;

/**
 * Whether an optimiser has seen a module. Loops that survived one were kept on purpose, and most
 * passes would find nothing there. Work is saved only on evidence: a wrong guess that way costs the
 * kernel's speed, and the other way only ours.
 */
enum Maturity {
  /** It has what no optimiser leaves, such as a scalar variable on the stack. */
  RAW,

  /** Nothing tells, as when a front end writes SSA form itself. */
  UNKNOWN,

  OPTIMIZED;

  /** Libraries, whose functions the linker has made internal, do not count. */
  static Maturity of(IrModule module) {
    if (module.flag("heddle-unoptimized") != 0) {
      return RAW;
    }
    Maturity found = UNKNOWN;
    for (Function function : module.definitions()) {
      boolean own = function.isKernel() || function.linkage() != Linkage.INTERNAL;
      if (own && !function.hasAny(Attribute.OPT_NONE)) {
        if (SplitSlots.hasPlainVariable(function.body())) {
          return RAW;
        }
        found = function.hasAny(Attribute.OPTIMIZED) ? OPTIMIZED : found;
      }
    }
    return found;
  }
}
