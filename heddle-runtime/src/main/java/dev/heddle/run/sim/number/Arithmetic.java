package dev.heddle.run.sim.number;

import java.math.BigDecimal;

/**
 * IEEE 754's operations, with results in one format and rounding mode. Each finds the nearest
 * double and the sign of its error, which is all that a correct rounding needs.
 */
public record Arithmetic(Format format, Rounding mode) {
  public long add(double a, double b) {
    double sum = a + b;
    if (sum == 0 && mode == Rounding.DOWN) {
      return format.round(-(-a - b));
    }
    if (!Double.isFinite(sum)) {
      return beyondRange(sum, Double.isFinite(a) && Double.isFinite(b));
    }
    double error = Math.abs(a) > Math.abs(b) ? b - (sum - a) : a - (sum - b);
    return format.round(sum, error, mode);
  }

  public long multiply(double a, double b) {
    double product = a * b;
    if (!Double.isFinite(product)) {
      return beyondRange(product, Double.isFinite(a) && Double.isFinite(b));
    }
    return format.round(product, excess(a, b, product), mode);
  }

  public long fusedMultiplyAdd(double a, double b, double c) {
    if (format != Format.DOUBLE || a == 0 || b == 0) {
      return add(a * b, c); // the product is exact
    }
    double result = Math.fma(a, b, c);
    if (!Double.isFinite(result)) {
      return beyondRange(result, Double.isFinite(a) && Double.isFinite(b) && Double.isFinite(c));
    }
    if (mode == Rounding.NEAREST_EVEN) {
      return format.round(result);
    }
    int error = exact(a).multiply(exact(b)).add(exact(c)).compareTo(exact(result));
    return error == 0 && result == 0 ? add(-c, c) : format.round(result, error, mode);
  }

  public long divide(double a, double b) {
    double quotient = a / b;
    if (!Double.isFinite(quotient) || Double.isInfinite(b)) {
      return beyondRange(quotient, Double.isFinite(a) && Double.isFinite(b) && b != 0);
    }
    return format.round(quotient, -excess(quotient, b, a) * Math.signum(b), mode);
  }

  public long squareRoot(double a) {
    double root = Math.sqrt(a);
    return format.round(root, Double.isFinite(root) ? -excess(root, root, a) : 0, mode);
  }

  /** Converts an integer of 64 bits. */
  public long fromInteger(long value, boolean signed) {
    double high = (signed ? value >> 32 : value >>> 32) * 0x1p32;
    double low = (double) (value & 0xffff_ffffL);
    return value == 0 ? 0 : add(high, low);
  }

  /** Rounds a result of a special operand, which is exact, or one that overflowed. */
  private long beyondRange(double result, boolean overflowed) {
    return format.round(result, overflowed ? -result : 0, mode);
  }

  /** Returns a number with the sign of {@code a * b - c}, for finite operands. */
  private double excess(double a, double b, double c) {
    boolean mayUnderflow = Math.abs(a * b) < 0x1p-900 && a != 0 && b != 0;
    return mayUnderflow && mode != Rounding.NEAREST_EVEN
        ? exact(a).multiply(exact(b)).compareTo(exact(c))
        : Math.fma(a, b, -c);
  }

  private static BigDecimal exact(double value) {
    return new BigDecimal(value);
  }
}
