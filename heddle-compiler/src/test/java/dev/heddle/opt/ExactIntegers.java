package dev.heddle.opt;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import java.math.BigInteger;

/** What integer operations mean, on unbounded numbers. It shares nothing with the folder. */
final class ExactIntegers {
  private ExactIntegers() {}

  static BigInteger unsigned(long bits, int width) {
    return BigInteger.valueOf(bits).mod(ONE.shiftLeft(width));
  }

  static BigInteger signed(long bits, int width) {
    BigInteger number = unsigned(bits, width);
    return number.testBit(width - 1) ? number.subtract(ONE.shiftLeft(width)) : number;
  }

  /** The result, of which the low {@code width} bits count. */
  static long evaluate(Op op, int width, long first, long second, long third) {
    BigInteger a = unsigned(first, width);
    BigInteger b = unsigned(second, width);
    BigInteger signedA = signed(first, width);
    BigInteger signedB = signed(second, width);
    int shift = b.min(BigInteger.valueOf(width)).intValue();
    int turn = unsigned(third, width).mod(BigInteger.valueOf(width)).intValue();
    BigInteger result =
        switch (op) {
          case ADD -> a.add(b);
          case SUB -> a.subtract(b);
          case MUL -> a.multiply(b);
          case UDIV -> a.divide(b);
          case UREM -> a.remainder(b);
          case SDIV -> signedA.divide(signedB);
          case SREM -> signedA.remainder(signedB);
          case SHL -> a.shiftLeft(shift);
          case LSHR -> a.shiftRight(shift);
          case ASHR -> signedA.shiftRight(shift);
          case AND -> a.and(b);
          case OR -> a.or(b);
          case XOR -> a.xor(b);
          case SMIN -> signedA.min(signedB);
          case SMAX -> signedA.max(signedB);
          case UMIN -> a.min(b);
          case UMAX -> a.max(b);
          case UMULHI -> a.multiply(b).shiftRight(width);
          case SMULHI -> signedA.multiply(signedB).shiftRight(width);
          case ABS -> signedA.abs();
          case CTLZ -> BigInteger.valueOf(width - a.bitLength());
          case CTTZ -> BigInteger.valueOf(a.setBit(width).getLowestSetBit());
          case CTPOP -> BigInteger.valueOf(a.bitCount());
          case BITREVERSE -> reverse(a, width, 1);
          case BSWAP -> reverse(a, width, Byte.SIZE);
          case FSHL -> a.shiftLeft(width).or(b).shiftRight(width - turn);
          case FSHR -> a.shiftLeft(width).or(b).shiftRight(turn);
          default -> throw new IllegalArgumentException(op + " is not integer arithmetic");
        };
    return result.longValue();
  }

  static boolean compare(Condition condition, int width, long a, long b) {
    int order = unsigned(a, width).compareTo(unsigned(b, width));
    int signedOrder = signed(a, width).compareTo(signed(b, width));
    return switch (condition) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case ULT -> order < 0;
      case ULE -> order <= 0;
      case UGT -> order > 0;
      case UGE -> order >= 0;
      case SLT -> signedOrder < 0;
      case SLE -> signedOrder <= 0;
      case SGT -> signedOrder > 0;
      case SGE -> signedOrder >= 0;
      default -> throw new IllegalArgumentException(condition + " compares floats");
    };
  }

  private static BigInteger reverse(BigInteger number, int width, int unit) {
    BigInteger reversed = ZERO;
    for (int at = 0; at < width; at += unit) {
      reversed = reversed.shiftLeft(unit).or(number.shiftRight(at).mod(ONE.shiftLeft(unit)));
    }
    return reversed;
  }
}
