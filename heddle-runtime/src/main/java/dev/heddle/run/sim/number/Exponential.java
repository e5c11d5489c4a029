package dev.heddle.run.sim.number;

import java.util.Arrays;

/** Powers of two, which every softmax takes, many times faster than {@link StrictMath#pow}. */
public final class Exponential {
  private static final int STEP_BITS = 7;
  private static final int STEPS = 1 << STEP_BITS;
  private static final double LN_2 = 0.6931471805599453;

  /** Beyond this, a power is zero or infinite in every format but a double. */
  private static final double RANGE = 512;

  /**
   * Far more than the estimate can be wrong by, in units of its last place. The JVM has then met a
   * doubtful case before it compiles a loop, and need not compile it again.
   */
  private static final long DOUBT = 1 << 16;

  /** Adding this rounds to a whole number of steps, which the sum has in its low bits. */
  private static final double ROUNDER = 0x1.8p52 / STEPS;

  private static final double[] POWERS = new double[STEPS];

  static {
    Arrays.setAll(POWERS, step -> StrictMath.pow(2, (double) step / STEPS));
  }

  private Exponential() {}

  /** Returns a number that every format narrower than a double rounds as it does 2 to a power. */
  public static double ofTwo(double exponent) {
    if (!(Math.abs(exponent) <= RANGE)) {
      return exponent < 0 ? 0 : exponent * Double.POSITIVE_INFINITY;
    }
    double rounded = exponent + ROUNDER;
    int whole = (int) Double.doubleToRawLongBits(rounded);
    double x = (exponent - (rounded - ROUNDER)) * LN_2;
    double square = x * x;
    double series = x + square * (0.5 + x * (1.0 / 6) + square * (1.0 / 24 + x * (1.0 / 120)));
    double power = POWERS[whole & (STEPS - 1)];
    long bits =
        Double.doubleToRawLongBits(power + power * series) + ((long) (whole >> STEP_BITS) << 52);
    boolean nearTie = ((bits + DOUBT) & Format.BELOW_TIES) < 2 * DOUBT;
    return nearTie ? slowly(exponent) : Double.longBitsToDouble(bits);
  }

  private static double slowly(double exponent) {
    int whole = (int) exponent;
    return whole == exponent ? Math.scalb(1.0, whole) : StrictMath.pow(2, exponent);
  }
}
