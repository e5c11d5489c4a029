package dev.heddle.fold;

import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/**
 * Float constants of up to 64 bits, computed as doubles. A double holds more than twice the digits
 * of the other types, so rounding their sums, products, quotients and roots twice does no harm.
 */
final class FloatMath {
  private FloatMath() {}

  static double value(Type type, long bits) {
    if (type == Type.DOUBLE) {
      return Double.longBitsToDouble(bits);
    }
    if (type == Type.HALF) {
      return Float.float16ToFloat((short) bits);
    }
    return Float.intBitsToFloat((int) (type == Type.BFLOAT ? bits << 16 : bits));
  }

  /** Rounds once, to nearest and ties to even. */
  static long bits(Type type, double value) {
    if (type == Type.DOUBLE) {
      return Double.doubleToRawLongBits(value);
    }
    if (type == Type.FLOAT) {
      return Float.floatToRawIntBits((float) value);
    }
    int lowestExponent = type == Type.HALF ? -14 : Float.MIN_EXPONENT;
    int lastPlace = Math.max(Math.getExponent(value), lowestExponent) - type.fractionBits();
    float rounded = (float) Math.scalb(Math.rint(Math.scalb(value, -lastPlace)), lastPlace);
    return type == Type.HALF
        ? Float.floatToFloat16(rounded)
        : Float.floatToRawIntBits(rounded) >> 16;
  }

  static boolean isSubnormalFloat(double value) {
    return value != 0 && Math.abs(value) < Float.MIN_NORMAL;
  }

  /** The result before it is rounded to the type, or NaN if it is not a number or not known. */
  static double evaluate(Op op, Type type, double a, double b, double c) {
    return switch (op) {
      case FADD -> a + b;
      case FSUB -> a - b;
      case FMUL -> a * b;
      case FDIV -> a / b;
      case FREM -> a % b;
      case SQRT -> Math.sqrt(a);
      case FLOOR -> Math.floor(a);
      case CEIL -> Math.ceil(a);
      case FTRUNC -> a < 0 ? Math.ceil(a) : Math.floor(a);
      case ROUND_EVEN -> Math.rint(a);
      case MINNUM, MINIMUM -> Math.min(a, b);
      case MAXNUM, MAXIMUM -> Math.max(a, b);
      case FMA ->
          type == Type.DOUBLE
              ? Math.fma(a, b, c)
              : type == Type.FLOAT ? Math.fma((float) a, (float) b, (float) c) : Double.NaN;
      default -> Double.NaN;
    };
  }
}
