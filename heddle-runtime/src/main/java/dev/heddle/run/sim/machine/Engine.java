package dev.heddle.run.sim.machine;

import dev.heddle.run.Place;

/** Runs one warp's threads in some instruction set: their registers, and where each of them is. */
public interface Engine {
  /**
   * Runs for as long as {@link Warp#hasTurn} holds, and returns whether it could run at all.
   *
   * @param pathChoice which side of a divided warp runs next; 0 takes them in order
   */
  boolean run(int pathChoice);

  /** Returns the lanes that have not exited. */
  int live();

  /** Returns whether the warp waits for other threads, and does not just loop. */
  boolean isWaiting();

  /** Returns the fault of a warp that cannot get further. */
  Halt deadlock();

  /** Returns a thread and its instruction, to show where the warp is. */
  Place place();

  /** Returns a digest of the registers and the places of the lanes. */
  long fingerprint();
}
