package dev.heddle.run.sim.machine;

import org.jspecify.annotations.Nullable;

/** A place where lanes that have diverged, or that are in a call, come together again. */
final class Join {
  final @Nullable Join outer;
  final Frame frame;
  final int pc;

  /** The instruction at which a path has arrived; -1 for a call, which it leaves by returning. */
  final int arrivalPc;

  int expected;
  int arrived;

  Join(@Nullable Join outer, Frame frame, int pc, int arrivalPc, int expected) {
    this.outer = outer;
    this.frame = frame;
    this.pc = pc;
    this.arrivalPc = arrivalPc;
    this.expected = expected;
  }

  /** Returns the instruction that follows the join. */
  Instruction instruction() {
    return frame.routine.code[pc];
  }
}
