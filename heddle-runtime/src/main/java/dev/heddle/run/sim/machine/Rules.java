package dev.heddle.run.sim.machine;

import dev.heddle.run.Limit;

/** The limits and the order of threads under which a launch runs. */
public enum Rules {
  CURRENT,

  /**
   * Those of Heddle 0.1.0, on which its recordings depend. Stack, heap and static shared memory are
   * larger, a grid always counts blocks, a turn may end at any instruction, and clusters start at
   * fixed rounds.
   */
  FIRST_RELEASE;

  private static final long FIRST_RELEASE_HEAP_BYTES = 256 << 20;

  /** Returns the size that a limit has, whatever the device's is. */
  long least(Limit limit) {
    if (this == CURRENT) {
      return 0;
    }
    return switch (limit) {
      case STACK -> Long.MAX_VALUE; // only the whole stack was bounded, as it still is
      case HEAP -> FIRST_RELEASE_HEAP_BYTES;
    };
  }
}
