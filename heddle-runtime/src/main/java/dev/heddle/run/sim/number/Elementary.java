package dev.heddle.run.sim.number;

import java.util.Arrays;

/**
 * Functions whose results every format narrower than a double rounds as it does {@link
 * StrictMath}'s, on any host. A quick estimate is good enough for that, unless it is near a tie.
 */
public final class Elementary {
  private static final int STEP_BITS = 7;
  private static final int STEPS = 1 << STEP_BITS;
  private static final double LN_2 = 0.6931471805599453;

  /** Beyond this, a power is zero or infinite in every format but a double. */
  private static final double RANGE = 512;

  /**
   * Far more than an estimate can be wrong by, in units of its last place. The JVM has then met a
   * doubtful case before it compiles a loop, and need not compile it again.
   */
  private static final long DOUBT = 1 << 16;

  /** Adding this rounds to a whole number of steps, which the sum has in its low bits. */
  private static final double ROUNDER = 0x1.8p52 / STEPS;

  private static final double[] POWERS = new double[STEPS];

  static {
    Arrays.setAll(POWERS, step -> StrictMath.pow(2, (double) step / STEPS));
  }

  private Elementary() {}

  public static double exp2(double exponent) {
    if (!(Math.abs(exponent) <= RANGE)) {
      return exponent < 0 ? 0 : exponent * Double.POSITIVE_INFINITY;
    }
    double rounded = exponent + ROUNDER;
    int whole = (int) Double.doubleToRawLongBits(rounded);
    double x = (exponent - (rounded - ROUNDER)) * LN_2;
    double square = x * x;
    double series = x + square * (0.5 + x * (1.0 / 6) + square * (1.0 / 24 + x * (1.0 / 120)));
    double power = POWERS[whole & (STEPS - 1)];
    long bits = Double.doubleToRawLongBits(power + power * series);
    double estimate = Double.longBitsToDouble(bits + ((long) (whole >> STEP_BITS) << 52));
    return isDoubtful(estimate) ? slowly(exponent) : estimate;
  }

  public static double log2(double x) {
    double estimate = Math.log(x) / LN_2;
    return isDoubtful(estimate) ? StrictMath.log(x) / LN_2 : estimate;
  }

  public static double sin(double x) {
    double estimate = Math.sin(x);
    return isDoubtful(estimate) ? StrictMath.sin(x) : estimate;
  }

  public static double cos(double x) {
    double estimate = Math.cos(x);
    return isDoubtful(estimate) ? StrictMath.cos(x) : estimate;
  }

  public static double tanh(double x) {
    double estimate = Math.tanh(x);
    return isDoubtful(estimate) ? StrictMath.tanh(x) : estimate;
  }

  private static boolean isDoubtful(double estimate) {
    return ((Double.doubleToRawLongBits(estimate) + DOUBT) & Format.BELOW_TIES) < 2 * DOUBT;
  }

  private static double slowly(double exponent) {
    int whole = (int) exponent;
    return whole == exponent ? Math.scalb(1.0, whole) : StrictMath.pow(2, exponent);
  }
}
