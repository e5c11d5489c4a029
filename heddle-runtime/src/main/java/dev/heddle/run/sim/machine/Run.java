package dev.heddle.run.sim.machine;

/**
 * Consecutive instructions that no lane can enter or leave midway, and in which no lane affects
 * another. So a lane can go through all of them before the next lane starts.
 */
public interface Run {
  /** Returns how many instructions there are. */
  int length();

  /**
   * Takes lanes through all the instructions, if it can do so quickly.
   *
   * @return the lanes that it has left untouched, for the interpreter
   */
  int attempt(Warp warp, long[] registers, int lanes);
}
