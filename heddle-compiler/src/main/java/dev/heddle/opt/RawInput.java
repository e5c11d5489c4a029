package dev.heddle.opt;

import static dev.heddle.ir.Body.ENTRY;

import dev.heddle.analysis.Cfg;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Op;
import dev.heddle.opt.slots.SplitSlots;
import dev.heddle.opt.ssa.Sizes;

/**
 * Tells a front end's own output from input that LLVM has optimised, by what no optimiser leaves.
 * Loops that survived an optimiser were kept on purpose, and most passes would find nothing there.
 */
final class RawInput {
  private RawInput() {}

  /** Libraries, whose functions the linker has made internal, do not count. */
  static boolean test(IrModule module) {
    if (module.flag("heddle-unoptimized") != 0) {
      return true;
    }
    for (Function function : module.definitions()) {
      boolean own = function.isKernel() || function.linkage() != Linkage.INTERNAL;
      if (own
          && !function.has(Attribute.OPT_NONE)
          && (SplitSlots.hasPlainVariable(function.body()) || testsLoopsAtTop(function.body()))) {
        return true;
      }
    }
    return false;
  }

  /** Whether some loop starts by comparing and branching, and none ends with a branch. */
  private static boolean testsLoopsAtTop(Body body) {
    Cfg cfg = body.successorCount(ENTRY) == 0 ? null : Cfg.of(body);
    boolean found = false;
    for (int rank = 1; cfg != null && cfg.isCyclic() && rank < cfg.size(); rank++) {
      int header = cfg.block(rank);
      int latch = cfg.predecessor(header, cfg.predecessorCount(header) - 1);
      if (cfg.rank(latch) >= rank) {
        if (!body.is(body.last(latch), Op.JUMP)) {
          return false;
        }
        found |= body.is(body.last(header), Op.BRANCH) && Sizes.ofBlock(body, header) <= 2;
      }
    }
    return found;
  }
}
