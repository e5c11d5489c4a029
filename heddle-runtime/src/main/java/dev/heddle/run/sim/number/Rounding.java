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

  /** Returns whether this never increases the magnitude of a number of the given sign. */
  boolean truncates(boolean negative) {
    return this == TO_ZERO || this == (negative ? UP : DOWN);
  }
}
