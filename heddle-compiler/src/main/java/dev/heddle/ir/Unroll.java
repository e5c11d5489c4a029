package dev.heddle.ir;

/** What a loop's metadata asks of unrolling. A number above 1 asks for that many copies. */
public final class Unroll {
  public static final int UNSTATED = 0;
  public static final int NEVER = 1;

  /** {@code #pragma unroll}: fully if the trip count is known, else as seems good. */
  public static final int ENABLE = -1;

  public static final int FULL = -2;

  /** No unrolling that needs a remainder loop. */
  public static final int NO_REMAINDER = -3;

  private Unroll() {}

  /** Whether a request asks for unrolling, and does not merely allow it. */
  public static boolean isWanted(int request) {
    return request > NEVER || request == ENABLE || request == FULL;
  }
}
