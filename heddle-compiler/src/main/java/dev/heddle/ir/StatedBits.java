package dev.heddle.ir;

/**
 * What the input promises about the bits of a load, call, intrinsic or parameter, as {@link Flag}s:
 * ranges, alignments and assumptions. Each flag says that some bits are zero, and a stronger
 * promise has the weaker flags too. So merging two values keeps what both promise.
 */
public final class StatedBits {
  /** By flag, from {@link #FIRST_WIDTH}: the value is below 2 to this power. */
  private static final int[] WIDTHS = {63, 32, 31, 24, 16, 10, 8, 1};

  private static final int FIRST_WIDTH = 23;

  /** One flag for each of the four lowest bits. */
  private static final int FIRST_LOW_BIT = 16;

  private static final int LOW_BITS = 15;

  /** All of its flags. */
  public static final int FLAGS = LOW_BITS << FIRST_LOW_BIT | 0xFF << FIRST_WIDTH;

  private StatedBits() {}

  /** The flags of a value of which only the given bits can be 1. */
  private static int flags(long possibleOnes) {
    int flags = (int) ((Long.lowestOneBit(possibleOnes) - 1) & LOW_BITS) << FIRST_LOW_BIT;
    for (int i = 0; i < WIDTHS.length && possibleOnes >>> WIDTHS[i] == 0; i++) {
      flags |= 1 << (FIRST_WIDTH + i);
    }
    return flags;
  }

  /** The bits that a number from {@code low} up to {@code end}, without that, can have. */
  public static long ofRange(long low, long end, int width) {
    long highest = (end - 1) << (64 - width) >> (64 - width);
    return low < 0 || highest < low ? -1L : -1L >>> Long.numberOfLeadingZeros(highest | 1);
  }

  /** Promises that only the given bits of a value can be 1, if it is of a kind that can say so. */
  public static void state(Body body, int value, long possibleOnes) {
    Op op = body.op(value);
    Type type = body.type(value);
    if ((op == Op.LOAD || op == Op.CALL || op == Op.INTRINSIC || op == Op.PARAM)
        && (type.isInteger() || type.isPointer())
        && type.bits() <= Long.SIZE) {
      // Selection may widen a load, so no flag may rest on the width of the type.
      long beyond = (possibleOnes >>> (type.bits() - 1) & 1) != 0 ? ~type.mask() : 0;
      body.setFlags(value, body.flags(value) | flags((possibleOnes & type.mask()) | beyond));
    }
  }

  /** The bits that the flags of a value let be 1. */
  public static long possibleOnes(Body body, int value) {
    int flags = body.flags(value) & FLAGS;
    int widths = Integer.bitCount(flags >>> FIRST_WIDTH);
    long below = widths == 0 ? -1L : (1L << WIDTHS[widths - 1]) - 1;
    return below & ~(flags >>> FIRST_LOW_BIT & LOW_BITS);
  }
}
