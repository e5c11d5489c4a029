package dev.heddle.run.sim.async;

import dev.heddle.run.sim.machine.Lanes;

/**
 * What half a register holds while {@code wgmma} works on it: NaNs that, across the 32 lanes, spell
 * a number. Compilers copy accumulators in flight, and ptxas takes those moves out again. A copy of
 * a placeholder gets the result too, and anything that is computed from one is wrong.
 */
final class Placeholder {
  static final int BITS = Short.SIZE;
  static final int NONE = -1;

  /** Numbers wrap round at this mask. */
  static final int NUMBERS = (1 << 24) - 1;

  /** A NaN as a half, as a bfloat, and as the top of a float. */
  private static final int NAN = 0x7fc0;

  private static final int DIGIT_BITS = 6;
  private static final int DIGIT = (1 << DIGIT_BITS) - 1;
  private static final int DIGITS = 4;

  private Placeholder() {}

  /** The first lanes have the number's digits, and the others a check on them. */
  static int of(int number, int lane) {
    int digit = lane < DIGITS ? number >>> (DIGIT_BITS * lane) : (number & NUMBERS) * lane + lane;
    return NAN | (digit & DIGIT);
  }

  /** Returns the number of the placeholder so many bits up in a register, or {@link #NONE}. */
  static int at(long[] registers, int slot, int shift) {
    if (((char) (registers[slot] >>> shift) & ~DIGIT) != NAN) {
      return NONE;
    }
    int number = 0;
    for (int lane = 0; lane < DIGITS; lane++) {
      number |= ((int) (registers[slot + lane] >>> shift) & DIGIT) << (DIGIT_BITS * lane);
    }
    for (int lane = 1; lane < Lanes.WARP_SIZE; lane++) {
      if ((char) (registers[slot + lane] >>> shift) != of(number, lane)) {
        return NONE;
      }
    }
    return number;
  }
}
