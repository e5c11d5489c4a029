package dev.heddle.run.sim.number;

/** A binary floating-point format. A double holds every value of each. */
public enum Format {
  E2M1(2, 1, Specials.NONE),
  E2M3(2, 3, Specials.NONE),
  E3M2(3, 2, Specials.NONE),
  E4M3(4, 3, Specials.ONE_NAN),
  E5M2(5, 2, Specials.IEEE),
  HALF(5, 10, Specials.IEEE),
  BFLOAT(8, 7, Specials.IEEE),
  /** TensorFloat-32, without the 13 low bits that it has in a register. */
  TENSOR(8, 10, Specials.IEEE),
  SINGLE(8, 23, Specials.IEEE),
  DOUBLE(11, 52, Specials.IEEE);

  /** What the highest exponent encodes beside numbers. */
  private enum Specials {
    NONE,
    ONE_NAN,
    IEEE
  }

  /** A double with any of these bits is neither a number of a narrower format nor a tie of two. */
  static final long BELOW_TIES = (1L << 28) - 1;

  private static final int DOUBLE_FRACTION_BITS = 52;

  private final int fractionBits;
  private final int minExponent;
  private final long signBit;
  private final long largest;
  private final long overflow;

  Format(int exponentBits, int fractionBits, Specials specials) {
    this.fractionBits = fractionBits;
    minExponent = 2 - (1 << (exponentBits - 1));
    signBit = 1L << (exponentBits + fractionBits);
    largest =
        switch (specials) {
          case NONE -> signBit - 1;
          case ONE_NAN -> signBit - 2;
          case IEEE -> signBit - 1 - (1L << fractionBits);
        };
    overflow = specials == Specials.IEEE ? largest + 1 : largest;
  }

  public long signBit() {
    return signBit;
  }

  /** Returns the canonical NaN; in a format without one, the largest number. */
  public long nan() {
    return signBit - 1;
  }

  /** Returns the number that the low bits encode. */
  public double value(long bits) {
    return this == SINGLE
        ? Float.intBitsToFloat((int) bits)
        : this == DOUBLE ? Double.longBitsToDouble(bits) : narrowValue(bits);
  }

  private double narrowValue(long bits) {
    if (this == HALF || this == BFLOAT) {
      float value =
          this == HALF
              ? Float.float16ToFloat((short) bits)
              : Float.intBitsToFloat((int) bits << 16);
      return Float.isNaN(value) ? Double.NaN : value;
    }
    return decode(bits);
  }

  private double decode(long bits) {
    long magnitude = bits & (signBit - 1);
    if (magnitude > overflow) {
      return Double.NaN;
    }
    int above = (int) Math.max((magnitude >> fractionBits) - 1, 0);
    double significand = (double) (magnitude - ((long) above << fractionBits));
    double value =
        magnitude > largest
            ? Double.POSITIVE_INFINITY
            : Math.scalb(significand, above + minExponent - fractionBits);
    return (bits & signBit) == 0 ? value : -value;
  }

  public boolean isSubnormal(long bits) {
    long magnitude = bits & (signBit - 1);
    return magnitude >> fractionBits == 0 && magnitude != 0;
  }

  /** Replaces a subnormal number by the zero of its sign. */
  public long flush(long bits) {
    return (bits & (signBit - 1)) >> fractionBits == 0 ? bits & signBit : bits;
  }

  /** Replaces an infinity by the largest number of its sign. */
  public long finite(long bits) {
    return (bits & (signBit - 1)) == overflow ? (bits & signBit) | largest : bits;
  }

  /** Rounds to the nearest, with ties to even. */
  public long round(double value) {
    if (Double.isNaN(value)) {
      return round(value, 0, Rounding.NEAREST_EVEN);
    }
    if (this == HALF) {
      return toHalf(value);
    }
    return this == SINGLE
        ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) value))
        : this == DOUBLE
            ? Double.doubleToRawLongBits(value)
            : round(value, 0, Rounding.NEAREST_EVEN);
  }

  /**
   * Rounds a real number, once.
   *
   * @param nearest the double nearest to it
   * @param error a number with the sign of what {@code nearest} lacks
   */
  public long round(double nearest, double error, Rounding mode) {
    long bits = Double.doubleToRawLongBits(nearest);
    if (Double.isNaN(nearest)) {
      // As on a GPU, only a double keeps a NaN's sign and payload.
      return this == DOUBLE ? bits | (1L << (fractionBits - 1)) : nan();
    }
    if (this == DOUBLE) {
      return mode == Rounding.NEAREST_EVEN ? bits : directed(bits, error, mode);
    }
    // The error decides only on a number or a tie, from which one step shows the side.
    long sided = error != 0 && (bits & BELOW_TIES) == 0 ? bits + outward(bits, error) : bits;
    return this == SINGLE && mode == Rounding.NEAREST_EVEN
        ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) Double.longBitsToDouble(sided)))
        : ((sided >> 63) & signBit) | roundMagnitude(sided, mode);
  }

  /** The bits that a float has no room for go into its last one, so that no false tie arises. */
  private static long toHalf(double value) {
    long bits = Double.doubleToRawLongBits(value);
    long lost = 2 * BELOW_TIES + 1;
    float odd = (float) Double.longBitsToDouble((bits | ((bits & lost) + lost)) & ~lost);
    return Short.toUnsignedLong(Float.floatToFloat16(odd));
  }

  /** Returns 1 if an error is away from zero, and -1 if it is towards it. */
  private static int outward(long bits, double error) {
    return (error < 0) == (bits < 0) ? 1 : -1;
  }

  private static long directed(long bits, double error, Rounding mode) {
    int step = error == 0 ? 0 : outward(bits, error);
    return bits + (mode.truncates(bits < 0) ? Math.min(step, 0) : Math.max(step, 0));
  }

  /** Rounds the bits of a double that is no NaN, and leaves out the sign. */
  private long roundMagnitude(long bits, Rounding mode) {
    int biased = (int) (bits << 1 >>> (DOUBLE_FRACTION_BITS + 1));
    int actual = biased - Double.MAX_EXPONENT;
    if (actual > Double.MAX_EXPONENT) {
      return overflow;
    }
    long hidden = 1L << DOUBLE_FRACTION_BITS;
    long significand = (bits & (hidden - 1)) | (biased == 0 ? 0 : hidden);
    int exponent = Math.max(actual, minExponent);
    int dropped = Math.min(DOUBLE_FRACTION_BITS - fractionBits + exponent - actual, Long.SIZE - 2);
    long magnitude =
        ((long) (exponent - minExponent) << fractionBits)
            + mode.shift(significand, dropped, bits < 0);
    return magnitude <= largest ? magnitude : mode.truncates(bits < 0) ? largest : overflow;
  }
}
