package dev.heddle.run.sim.async;

import dev.heddle.run.sim.machine.Lanes;

/**
 * What half a register holds while {@code wgmma} works on it: NaNs that, across the 32 lanes, spell
 * a number. Compilers copy accumulators in flight, and ptxas takes those moves out again. A copy of
 * a placeholder gets the result too, and any other read of one waits for it.
 */
final class Placeholder {
  static final int BITS = Short.SIZE;
  static final int NONE = -1;

  /** Numbers wrap round at this mask. */
  static final int NUMBERS = (1 << 24) - 1;

  /** A NaN as a half, as a bfloat, and as the top of a float. */
  private static final int NAN = 0x7fc0;

  private static final long BOTH_HALVES = 1 | (1 << BITS);

  /** The first few lanes have the digits of the number, and each other its own number. */
  private static final int DIGIT_BITS = 6;

  private static final int DIGIT = (1 << DIGIT_BITS) - 1;
  private static final int DIGITS = 4;

  private Placeholder() {}

  /** Fills a register with the placeholders of an even number and the next. */
  static void put(long[] registers, int slot, int number) {
    for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
      registers[slot + lane] = (NAN | lane) * BOTH_HALVES;
    }
    for (int lane = 0; lane < DIGITS; lane++) {
      registers[slot + lane] = (NAN | ((number >>> (DIGIT_BITS * lane)) & DIGIT)) * BOTH_HALVES;
    }
    registers[slot] += 1 << BITS;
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
    long wrong = 0;
    for (int lane = DIGITS; lane < Lanes.WARP_SIZE; lane++) {
      wrong |= (registers[slot + lane] >>> shift) ^ (NAN | lane);
    }
    return (char) wrong == 0 ? number : NONE;
  }
}
