package dev.heddle.ir;

/** The value of an integer operation on constants of up to 64 bits, given zero-extended. */
public final class IntegerMath {
  private IntegerMath() {}

  /** The result, of which only the low {@code width} bits count. A divisor must not be 0. */
  public static long evaluate(Op op, int width, long a, long b, long c) {
    int unused = 64 - width;
    long signedA = signExtend(a, width);
    long signedB = signExtend(b, width);
    boolean shiftsOut = Long.compareUnsigned(b, width) >= 0;
    return switch (op) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case UDIV -> Long.divideUnsigned(a, b);
      case UREM -> Long.remainderUnsigned(a, b);
      case SDIV -> signedA / signedB;
      case SREM -> signedA % signedB;
      case SHL -> shiftsOut ? 0 : a << b;
      case LSHR -> shiftsOut ? 0 : a >>> b;
      case ASHR -> signedA >> (shiftsOut ? 63 : b);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SMIN -> Math.min(signedA, signedB);
      case SMAX -> Math.max(signedA, signedB);
      case UMIN -> Long.compareUnsigned(a, b) < 0 ? a : b;
      case UMAX -> Long.compareUnsigned(a, b) < 0 ? b : a;
      case UMULHI -> Math.unsignedMultiplyHigh(a << unused, b);
      case SMULHI -> Math.multiplyHigh(a << unused, signedB);
      case ABS -> Math.abs(signedA);
      case CTLZ -> Long.numberOfLeadingZeros(a) - unused;
      case CTTZ -> Math.min(Long.numberOfTrailingZeros(a), width);
      case CTPOP -> Long.bitCount(a);
      case BITREVERSE -> Long.reverse(a) >>> unused;
      case BSWAP -> Long.reverseBytes(a) >>> unused;
      case FSHL, FSHR -> funnel(op == Op.FSHL, width, a, b, Long.remainderUnsigned(c, width));
      default -> throw new IllegalArgumentException(op + " is not integer arithmetic");
    };
  }

  public static boolean compare(Condition condition, int width, long a, long b) {
    int order =
        condition.isSigned()
            ? Long.compare(signExtend(a, width), signExtend(b, width))
            : Long.compareUnsigned(a, b);
    return condition.holdsFor(
        order < 0 ? Condition.LESS : order > 0 ? Condition.GREATER : Condition.EQUAL);
  }

  public static long signExtend(long bits, int width) {
    return bits << (64 - width) >> (64 - width);
  }

  private static long funnel(boolean left, int width, long high, long low, long amount) {
    if (amount == 0) {
      return left ? high : low;
    }
    long up = left ? amount : width - amount;
    return high << up | low >>> (width - up);
  }
}
