package dev.heddle.pipeline;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Unroll;
import dev.heddle.opt.slots.SplitSlots;

/** The condition under which a pass runs on a function. */
enum When {
  ALWAYS,

  /** From {@code -O1}. An {@code optnone} function has level 0. */
  O1,

  O2,

  /**
   * From {@code -O2}, on code that no optimiser has shaped: all of a raw module, and any function
   * that inlining, SROA or full unrolling has changed.
   */
  NEW_CODE,

  /** From {@code -O2}, on a raw module. */
  RAW,

  /** From {@code -O1}, on a function that has had an {@code llvm.assume}. */
  WITH_ASSUMPTIONS,
  /** On new code, and from {@code -O1} where a pragma or a local array may ask for it. */
  MAY_UNROLL_FULLY,

  /** Where the plan unrolls unasked, and from {@code -O1} where a pragma asks. */
  MAY_UNROLL_PARTLY;

  boolean holds(Job job) {
    int level = job.level();
    return switch (this) {
      case ALWAYS -> true;
      case O1 -> level >= 1;
      case O2 -> level >= 2;
      case NEW_CODE -> level >= 2 && (!job.plan().optimizedInput() || hasGainedCode(job));
      case RAW -> job.plan().unrollsUnasked() && level >= 2;
      case WITH_ASSUMPTIONS -> level >= 1 && job.body().mayContain(Op.ASSUME);
      case MAY_UNROLL_FULLY ->
          level >= 1
              && (NEW_CODE.holds(job) || SplitSlots.hasSlots(job.body()) || hasPragma(job.body()));
      case MAY_UNROLL_PARTLY ->
          level >= 1 && (job.plan().unrollsUnasked() || hasPragma(job.body()));
    };
  }

  private static boolean hasGainedCode(Job job) {
    return job.wasChangedBy(Pass.INLINE)
        || job.wasChangedBy(Pass.SPLIT_SLOTS)
        || job.wasChangedBy(Pass.UNROLL_FULLY);
  }

  private static boolean hasPragma(Body body) {
    for (int block = 0; block < body.blockCount(); block++) {
      if (Unroll.isWanted(body.unroll(block))) {
        return true;
      }
    }
    return false;
  }
}
