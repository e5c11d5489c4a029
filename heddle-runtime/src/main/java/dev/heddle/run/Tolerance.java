package dev.heddle.run;

/**
 * How far a replayed float may be from the recorded one: {@code absolute + relative * |recorded|}.
 * Any tolerance also lets NaN match NaN, and 0 match -0. Integers always match exactly.
 *
 * @param relative the allowed error as a fraction of the recorded value
 * @param absolute the error allowed whatever the value
 */
public record Tolerance(double relative, double absolute) {
  /** Every bit must match. */
  public static final Tolerance EXACT = new Tolerance(0, 0);

  /** Refuses a bound that is negative or not finite. */
  public Tolerance {
    if (!(relative >= 0 && absolute >= 0 && Double.isFinite(relative + absolute))) {
      throw new IllegalArgumentException("a tolerance must be a finite number, at least 0");
    }
  }

  /** Returns whether two elements, given as their bits, match. */
  public boolean accepts(ElementType type, long recorded, long replayed) {
    if (recorded == replayed || !type.isFloat() || relative + absolute == 0) {
      return recorded == replayed;
    }
    double wanted = type.toDouble(recorded);
    double got = type.toDouble(replayed);
    if (!Double.isFinite(wanted) || !Double.isFinite(got)) {
      return Double.isNaN(wanted) && Double.isNaN(got);
    }
    return Math.abs(got - wanted) <= absolute + relative * Math.abs(wanted);
  }
}
