package dev.heddle.run.sim.machine;

/** What stopped lanes are waiting for. */
public interface Wait {
  /** Returns whether the wait is over, in which case it has finished the lanes' instruction. */
  boolean tryFinish();

  /** Returns words that follow "waits", such as "at barrier 1". */
  String describe();
}
