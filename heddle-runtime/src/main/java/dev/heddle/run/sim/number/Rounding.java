package dev.heddle.run.sim.number;

/** The directions in which a result is rounded. */
public enum Rounding {
  NEAREST_EVEN,
  NEAREST_AWAY,
  TO_ZERO,
  DOWN,
  UP;

  /** Rounds to a whole number, keeping the sign of zero. */
  public double toIntegral(double value) {
    return switch (this) {
      case NEAREST_EVEN -> Math.rint(value);
      case NEAREST_AWAY ->
          Math.abs(value % 1) == 0.5 ? value + Math.copySign(0.5, value) : Math.rint(value);
      case TO_ZERO -> value < 0 ? Math.ceil(value) : Math.floor(value);
      case DOWN -> Math.floor(value);
      case UP -> Math.ceil(value);
    };
  }

  /** Drops at least one low bit of the magnitude of a number with the given sign. */
  long shift(long magnitude, int bits, boolean negative) {
    long half = 1L << (bits - 1);
    long bias =
        this == NEAREST_EVEN
            ? half - 1 + ((magnitude >>> bits) & 1)
            : this == NEAREST_AWAY ? half : truncates(negative) ? 0 : 2 * half - 1;
    return (magnitude + bias) >>> bits;
  }

  /** Returns whether this never increases the magnitude of a number of the given sign. */
  boolean truncates(boolean negative) {
    return this == TO_ZERO || this == (negative ? UP : DOWN);
  }
}
