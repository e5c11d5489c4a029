package dev.heddle.run.sim.isa;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;

/** Spells finite magnitudes as C does, from their exact value. Java's formatter rounds twice. */
final class RealText {
  private static final int DEFAULT_PRECISION = 6;
  private static final int HEX_DIGITS = 13;

  private RealText() {}

  /**
   * Spells a magnitude in style {@code f}, {@code e}, {@code g} or {@code a}.
   *
   * @param precision negative for the style's default
   * @param alternate the {@code #} flag
   */
  static String of(double magnitude, char style, int precision, boolean alternate) {
    BigDecimal exact = new BigDecimal(magnitude);
    int digits = precision < 0 ? DEFAULT_PRECISION : precision;
    return switch (style) {
      case 'f' -> fixed(exact, digits, alternate);
      case 'e' -> scientific(exact, digits + 1, alternate, false);
      case 'g' -> general(exact, Math.max(digits, 1), alternate);
      default -> hexadecimal(magnitude, precision, alternate);
    };
  }

  private static String fixed(BigDecimal value, int decimals, boolean point) {
    return value.setScale(decimals, RoundingMode.HALF_EVEN).toPlainString()
        + (point && decimals == 0 ? "." : "");
  }

  private static String scientific(BigDecimal value, int significant, boolean point, boolean trim) {
    int exponent = exponent(value, significant);
    String digits = fixed(value.scaleByPowerOfTen(-exponent), significant - 1, point);
    String sign = exponent < 0 ? "e-" : "e+";
    return (trim ? trimmed(digits) : digits)
        + sign
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  private static String general(BigDecimal value, int significant, boolean alternate) {
    int exponent = exponent(value, significant);
    if (exponent < -4 || exponent >= significant) {
      return scientific(value, significant, alternate, !alternate);
    }
    String digits = fixed(value, significant - 1 - exponent, alternate);
    return alternate ? digits : trimmed(digits);
  }

  private static String hexadecimal(double magnitude, int precision, boolean point) {
    int exponent = magnitude == 0 ? 0 : Math.max(Math.getExponent(magnitude), Double.MIN_EXPONENT);
    int kept = precision < 0 ? HEX_DIGITS : Math.min(precision, HEX_DIGITS);
    long significand = (long) Math.rint(Math.scalb(magnitude, 4 * kept - exponent));
    String digits = HexFormat.of().toHexDigits(significand, kept + 1);
    String text =
        digits.charAt(0) + "." + digits.substring(1) + "0".repeat(Math.max(precision - kept, 0));
    text = precision <= 0 ? trimmed(text) : text;
    return text
        + (point && !text.contains(".") ? "." : "")
        + (exponent < 0 ? "p" : "p+")
        + exponent;
  }

  /** Returns the decimal exponent that a value has once it is rounded. */
  private static int exponent(BigDecimal value, int significant) {
    BigDecimal rounded = value.round(new MathContext(significant, RoundingMode.HALF_EVEN));
    return value.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
  }

  private static String trimmed(String digits) {
    int end = digits.length();
    while (digits.contains(".") && digits.charAt(end - 1) == '0') {
      end--;
    }
    return digits.substring(0, digits.charAt(end - 1) == '.' ? end - 1 : end);
  }
}
