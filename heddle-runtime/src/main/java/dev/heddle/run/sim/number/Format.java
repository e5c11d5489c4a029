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
    if (this == SINGLE) {
      return Float.intBitsToFloat((int) bits);
    }
    if (this == DOUBLE) {
      return Double.longBitsToDouble(bits);
    }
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
    return magnitude != 0 && magnitude >> fractionBits == 0;
  }

  /** Replaces a subnormal number by the zero of its sign. */
  public long flush(long bits) {
    return isSubnormal(bits) ? bits & signBit : bits;
  }

  /** Replaces an infinity by the largest number of its sign. */
  public long finite(long bits) {
    return (bits & (signBit - 1)) == overflow ? (bits & signBit) | largest : bits;
  }

  /** Rounds to the nearest, with ties to even. */
  public long round(double value) {
    return round(value, 0, Rounding.NEAREST_EVEN);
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
    boolean negative = bits < 0;
    int outward = error == 0 ? 0 : (error < 0) == negative ? 1 : -1;
    if (this == DOUBLE) {
      int step = mode.truncates(negative) ? Math.min(outward, 0) : Math.max(outward, 0);
      return mode == Rounding.NEAREST_EVEN ? bits : bits + step;
    }
    // Rounding to odd first keeps the second rounding from seeing a false tie.
    double odd = Double.longBitsToDouble((bits & 1) == 0 ? bits + outward : bits);
    if (this == SINGLE && mode == Rounding.NEAREST_EVEN) {
      return Integer.toUnsignedLong(Float.floatToRawIntBits((float) odd));
    }
    return (negative ? signBit : 0) | roundMagnitude(odd, mode);
  }

  private long roundMagnitude(double value, Rounding mode) {
    if (Double.isInfinite(value)) {
      return overflow;
    }
    int exponent = Math.max(Math.getExponent(value), minExponent);
    double significand = Math.abs(mode.toIntegral(Math.scalb(value, fractionBits - exponent)));
    long magnitude = ((long) (exponent - minExponent) << fractionBits) + (long) significand;
    return magnitude <= largest ? magnitude : mode.truncates(value < 0) ? largest : overflow;
  }
}
