package dev.heddle.run.sim.machine;

/** An instruction that moves, stops or ends lanes. The running path is past it when it executes. */
public abstract class Control extends Instruction {
  protected Control() {
    super(true, -1);
  }

  /** Makes a branch, which executes only if some lanes take it and some do not. */
  protected Control(int target) {
    super(true, target);
  }
}
