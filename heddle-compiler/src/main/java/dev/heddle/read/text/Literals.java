package dev.heddle.read.text;

import dev.heddle.ir.Limits;
import dev.heddle.ir.Type;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Turns the lexer's token into the bits of a number. */
final class Literals {
  /** The digits of the widest integer, and a sign. */
  private static final int LONGEST_INTEGER = Limits.INTEGER_BITS / 3;

  /** A double holds so many digits exactly, and the powers of ten up to this one. */
  private static final int EXACT_DIGITS = 15;

  private static final int EXACT_POWER = 22;
  private static final int DOUBLE_FRACTION = 52;

  private Literals() {}

  /** Whether the token is a number, for a value of the given type. */
  static boolean isNumber(Lexer in, Type type) {
    return type.isFloat()
        ? in.kind == Token.DECIMAL || in.kind == Token.HEXADECIMAL
        : type.isInteger() && in.kind == Token.INTEGER;
  }

  /** The bits of a token that {@link #isNumber is a number}, of a type of up to 64 bits. */
  static long bits(Lexer in, Type type) {
    if (in.kind == Token.INTEGER) {
      return in.isLong ? integer(in).longValue() : in.number;
    }
    if (in.kind == Token.DECIMAL) {
      return narrow(Double.doubleToRawLongBits(decimal(in)), type);
    }
    int format = in.peek(in.start + 2);
    if (format == (type == Type.HALF ? 'H' : type == Type.BFLOAT ? 'R' : Token.END)) {
      return hexadecimal(in, in.start + 3, in.end);
    }
    return narrow(hexadecimal(in, in.start + 2, in.end), type);
  }

  /** The bits of a token that {@link #isNumber is a number}, of a type of over 64 bits. */
  static BigInteger wideBits(Lexer in) {
    if (in.kind == Token.INTEGER) {
      return integer(in);
    }
    // An fp128 has its low half first.
    int low = in.start + 3;
    if (in.peek(low - 1) != 'L' || in.end != low + 32) {
      throw in.expected("an fp128 as 0xL and 32 digits");
    }
    BigInteger high = unsigned(hexadecimal(in, low + 16, in.end));
    return high.shiftLeft(64).or(unsigned(hexadecimal(in, low, low + 16)));
  }

  /** The bits of a word such as {@code u0x1F} or {@code -inf}, or null if it is no number. */
  static @Nullable BigInteger word(Lexer in, Type type) {
    String word = in.spelling();
    if (word.startsWith(type.isFloat() ? "f0x" : "u0x")
        || (type.isInteger() && word.startsWith("s0x"))) {
      BigInteger bits = parse(in, word.substring(3), 16);
      return word.charAt(0) == 's'
          ? bits.subtract(BigInteger.ONE.shiftLeft(bits.bitLength()))
          : bits;
    }
    double special =
        switch (word) {
          case "+inf" -> Double.POSITIVE_INFINITY;
          case "-inf" -> Double.NEGATIVE_INFINITY;
          case "+qnan", "-qnan" -> Double.NaN;
          default -> 0;
        };
    if (special == 0 || !type.isFloat() || type.bits() > 64) {
      return null;
    }
    long sign = word.charAt(0) == '-' ? Long.MIN_VALUE : 0;
    return BigInteger.valueOf(narrow(Double.doubleToLongBits(special) | sign, type));
  }

  static BigInteger integer(Lexer in) {
    return in.isLong ? parse(in, in.spelling(), 10) : BigInteger.valueOf(in.number);
  }

  private static BigInteger parse(Lexer in, String digits, int radix) {
    if (digits.length() > LONGEST_INTEGER) {
      throw in.error("this number is wider than the limit of " + Limits.INTEGER_BITS + " bits");
    }
    try {
      return new BigInteger(digits, radix);
    } catch (NumberFormatException e) {
      throw in.expected("a number");
    }
  }

  private static BigInteger unsigned(long bits) {
    return BigInteger.valueOf(bits >>> 1).shiftLeft(1).or(BigInteger.valueOf(bits & 1));
  }

  private static long hexadecimal(Lexer in, int from, int to) {
    long bits = 0;
    for (int at = from; at < to || at == from; at++) {
      int digit = Character.digit(in.peek(at), 16);
      if (digit < 0 || bits >>> 60 != 0) {
        throw in.expected("a float of this type in hexadecimal");
      }
      bits = bits << 4 | digit;
    }
    return bits;
  }

  /** Most decimals have few digits, and then one exact operation gives the nearest double. */
  private static double decimal(Lexer in) {
    long digits = 0;
    int count = 0;
    int point = 0;
    int at = Scanner.isDigit(in.peek(in.start)) ? in.start : in.start + 1;
    for (;
        at < in.end && (Scanner.isDigit(in.peek(at)) || (in.peek(at) == '.' && point == 0));
        at++) {
      if (in.peek(at) == '.') {
        point = count;
      } else {
        digits = digits * 10 + (in.peek(at) - '0');
        count++;
      }
    }
    int exponent = shortExponent(in, at) + point - count;
    if (count > EXACT_DIGITS || Math.abs(exponent) > EXACT_POWER) {
      try {
        return Double.parseDouble(in.spelling());
      } catch (NumberFormatException e) {
        throw in.expected("a number");
      }
    }
    double power = 1;
    for (int i = Math.abs(exponent); i > 0; i--) {
      power *= 10;
    }
    double magnitude = exponent < 0 ? (double) digits / power : (double) digits * power;
    return in.peek(in.start) == '-' ? -magnitude : magnitude;
  }

  /** The exponent if it is absent or like {@code e+02}; else one that is far out of range. */
  private static int shortExponent(Lexer in, int at) {
    if (at == in.end) {
      return 0;
    }
    int sign = in.peek(at + 1);
    if (in.end != at + 4
        || in.peek(at) != 'e'
        || (sign != '+' && sign != '-')
        || !Scanner.isDigit(in.peek(at + 2))
        || !Scanner.isDigit(in.peek(at + 3))) {
      return Short.MAX_VALUE;
    }
    int exponent = (in.peek(at + 2) - '0') * 10 + (in.peek(at + 3) - '0');
    return sign == '-' ? -exponent : exponent;
  }

  /** A double's bits as those of the nearest value of a float type. A NaN keeps its payload. */
  private static long narrow(long bits, Type type) {
    if (type == Type.DOUBLE) {
      return bits;
    }
    int fractionBits = type.fractionBits();
    int exponentBits = type.bits() - 1 - fractionBits;
    int bias = (1 << (exponentBits - 1)) - 1;
    long sign = bits >>> 63 << (type.bits() - 1);
    long infinity = ((1L << exponentBits) - 1) << fractionBits;
    double magnitude = Math.abs(Double.longBitsToDouble(bits));
    if (Double.isNaN(magnitude)) {
      long payload = (bits & ((1L << DOUBLE_FRACTION) - 1)) >>> (DOUBLE_FRACTION - fractionBits);
      return sign | infinity | (payload != 0 ? payload : 1L << (fractionBits - 1));
    }
    int exponent = Math.clamp(Math.getExponent(magnitude), 1 - bias, bias + 1);
    // The leading one, or a carry out of the fraction, adds to the exponent's field.
    long significand =
        (long) Math.min(Math.rint(Math.scalb(magnitude, fractionBits - exponent)), 1e9);
    return sign | Math.min(((long) (exponent + bias - 1) << fractionBits) + significand, infinity);
  }
}
