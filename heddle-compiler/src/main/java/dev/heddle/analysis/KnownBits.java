package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.Op;
import dev.heddle.ir.StatedBits;
import dev.heddle.ir.Type;

/** What is sure about the bits of an integer of up to 64 bits, from a few steps of its origin. */
public final class KnownBits {
  private static final int DEPTH = 6;

  /** For a question that is rare, and whose answer saves much. */
  private static final int FAR = 10;

  private static final int WIDEST_PHI = 4;

  private KnownBits() {}

  /** The bits that can be 1, which is also a bound on the unsigned value. */
  public static long possibleOnes(Body body, int value) {
    return ones(body, value, DEPTH);
  }

  public static boolean isNonNegative(Body body, int value) {
    Type type = body.type(value);
    return type.bits() <= 64 && (possibleOnes(body, value) & signBit(type)) == 0;
  }

  /** As {@link #isNonNegative}, but looks further. It is for the operands of a division. */
  public static boolean provesNonNegative(Body body, int value) {
    Type type = body.type(value);
    return type.bits() <= 64 && (ones(body, value, FAR) & signBit(type)) == 0;
  }

  /** Whether an {@code or} adds, because no bit can be 1 in both operands. */
  public static boolean isDisjoint(Body body, int bitwise) {
    return body.hasAll(bitwise, Flag.DISJOINT)
        || (body.type(bitwise).bits() <= 64
            && (operandOnes(body, bitwise, 0, DEPTH) & operandOnes(body, bitwise, 1, DEPTH)) == 0);
  }

  /** Whether at most one bit is 1, as in a counter that starts at 1 and doubles. */
  public static boolean hasOneBitAtMost(Body body, int value) {
    return hasOneBitAtMost(body, value, NONE, DEPTH - 2);
  }

  /** That it holds for {@code phi} is being shown by induction. */
  private static boolean hasOneBitAtMost(Body body, int value, int phi, int depth) {
    if (body.isConstant(value) || value == phi || depth == 0) {
      return value == phi || (body.isConstant(value) && Long.bitCount(body.immediate(value)) <= 1);
    }
    int first = body.is(value, Op.SELECT) ? 1 : 0;
    int end =
        switch (body.op(value)) {
          case SHL, LSHR, ZEXT, TRUNC -> 1;
          case MUL, SELECT, SMIN, SMAX, UMIN, UMAX -> body.operandCount(value);
          case PHI -> body.arePhisComplete() && body.operandCount(value) == 2 ? 2 : 0;
          default -> 0;
        };
    for (int i = first; i < end; i++) {
      int assumed = body.is(value, Op.PHI) ? value : phi;
      if (!hasOneBitAtMost(body, body.operand(value, i), assumed, depth - 1)) {
        return false;
      }
    }
    return end > 0;
  }

  /** How many bits the value needs at most as a signed number. */
  public static int signedWidth(Body body, int value) {
    return signedWidth(body, value, DEPTH / 2);
  }

  public static long signBit(Type type) {
    return 1L << (type.bits() - 1);
  }

  private static int signedWidth(Body body, int value, int depth) {
    int bits = body.type(value).bits();
    int width =
        switch (depth == 0 ? Op.UNDEF : body.op(value)) {
          case CONST -> 1 + widthOf(body.signed(value) ^ body.signed(value) >> 63);
          case SEXT -> signedWidth(body, body.operand(value, 0), depth - 1);
          case ASHR -> bits - (int) Math.max(shiftAmount(body, value), 0);
          case ADD, SUB -> 1 + widerOperand(body, value, 0, depth);
          case SMIN, SMAX -> widerOperand(body, value, 0, depth);
          case SELECT -> widerOperand(body, value, 1, depth);
          default -> bits > 64 ? bits : 1 + widthOf(ones(body, value, depth + 2));
        };
    return Math.min(width, bits);
  }

  private static int widerOperand(Body body, int value, int first, int depth) {
    return Math.max(
        signedWidth(body, body.operand(value, first), depth - 1),
        signedWidth(body, body.operand(value, first + 1), depth - 1));
  }

  private static long ones(Body body, int value, int depth) {
    if (body.isConstant(value)) {
      return body.immediate(value);
    }
    Type type = body.type(value);
    long all = type.mask();
    if (depth <= 0 || !type.isInteger() || type.bits() > 64) {
      return all;
    }
    return all & fromOperation(body, value, type, depth - 1);
  }

  private static long fromOperation(Body body, int value, Type type, int depth) {
    return switch (body.op(value)) {
      case AND -> operandOnes(body, value, 0, depth) & operandOnes(body, value, 1, depth);
      case OR, XOR, SMIN, UMAX -> eitherOperand(body, value, 0, depth);
      case SELECT -> eitherOperand(body, value, 1, depth);
      case SMAX -> signedMaximum(body, value, type, depth);
      case UMIN -> {
        long a = operandOnes(body, value, 0, depth);
        long b = operandOnes(body, value, 1, depth);
        yield (a | b) & upTo(a) & upTo(b);
      }
      case ADD -> sum(body, value, type, depth);
      case SUB -> -Long.lowestOneBit(eitherOperand(body, value, 0, depth));
      case MUL -> product(body, value, type, depth);
      case SHL, LSHR, ASHR -> shifted(body, value, type, depth);
      case UDIV -> {
        int divisor = body.operand(value, 1);
        long least = body.isConstant(divisor) ? Math.max(body.immediate(divisor), 1) : 1;
        yield upTo(Long.divideUnsigned(operandOnes(body, value, 0, depth), least));
      }
      case UREM ->
          upTo(operandOnes(body, value, 0, depth)) & upTo(operandOnes(body, value, 1, depth) - 1);
      case ZEXT -> {
        long source = operandOnes(body, value, 0, depth);
        yield body.hasAll(value, Flag.NNEG)
            ? source & ~signBit(body.type(body.operand(value, 0)))
            : source;
      }
      case SEXT -> {
        int unused = 64 - body.type(body.operand(value, 0)).bits();
        yield operandOnes(body, value, 0, depth) << unused >> unused;
      }
      case TRUNC -> operandOnes(body, value, 0, depth);
      case ABS -> absolute(body, value, type, depth);
      case CTPOP, CTLZ, CTTZ -> upTo(type.bits());
      case INTRINSIC ->
          upTo(LaunchShape.largestResult(body.function(), body.payload(value, Intrinsic.class)))
              & StatedBits.possibleOnes(body, value);
      case LOAD, CALL, PARAM -> StatedBits.possibleOnes(body, value);
      case PHI -> merged(body, value, type, depth);
      default -> -1L;
    };
  }

  private static long sum(Body body, int value, Type type, int depth) {
    long a = operandOnes(body, value, 0, depth);
    if (a == type.mask()) {
      return a;
    }
    long b = operandOnes(body, value, 1, depth);
    if ((a | b) < 0) {
      return -Long.lowestOneBit(a | b);
    }
    long carries = (a + b) ^ a ^ b;
    return (a | b | carries) & withoutSignIfKept(body, value, type, a | b);
  }

  private static long product(Body body, int value, Type type, int depth) {
    long a = operandOnes(body, value, 0, depth);
    long b = operandOnes(body, value, 1, depth);
    if (Long.bitCount(a) == 1 || Long.bitCount(b) == 1) {
      return a * b & withoutSignIfKept(body, value, type, a | b);
    }
    long low = -(Long.lowestOneBit(a) * Long.lowestOneBit(b));
    long high = widthOf(a) + widthOf(b) < 64 ? upTo(a * b) : -1L;
    return low & high & withoutSignIfKept(body, value, type, a | b);
  }

  private static long shifted(Body body, int value, Type type, int depth) {
    long a = operandOnes(body, value, 0, depth);
    long amount = shiftAmount(body, value);
    if (body.is(value, Op.SHL)) {
      long moved = amount < 0 ? -Long.lowestOneBit(a) : a << amount;
      return moved & withoutSignIfKept(body, value, type, a);
    }
    if (body.is(value, Op.ASHR) && (a & signBit(type)) != 0) {
      return -1L;
    }
    return amount < 0 ? upTo(a) : a >>> amount;
  }

  private static long absolute(Body body, int value, Type type, int depth) {
    // That looks two steps further than it is told to, which must still be less far than this.
    int width = depth > 3 ? signedWidth(body, body.operand(value, 0), depth / 3) : type.bits();
    return width < type.bits() ? (1L << width) - 1 : withoutSignIfKept(body, value, type, 0);
  }

  private static long signedMaximum(Body body, int value, Type type, int depth) {
    long a = operandOnes(body, value, 0, depth);
    long b = operandOnes(body, value, 1, depth);
    return (a | b) & ~(signBit(type) & ~(a & b));
  }

  /** A counter keeps the low zeros of its start and step, and its sign if it cannot overflow. */
  private static long merged(Body body, int phi, Type type, int depth) {
    if (!body.arePhisComplete() || body.operandCount(phi) > WIDEST_PHI) {
      return -1L;
    }
    long entering = 0;
    long steps = 0;
    for (int i = 0; i < body.operandCount(phi); i++) {
      int incoming = body.operand(phi, i);
      int side = body.is(incoming, Op.ADD) && body.operand(incoming, 1) == phi ? 1 : 0;
      if (body.is(incoming, Op.ADD) && body.operand(incoming, side) == phi) {
        steps |= operandOnes(body, incoming, 1 - side, depth / 2);
        steps |= body.hasAll(incoming, Flag.NSW) ? 0 : signBit(type);
      } else {
        entering |= ones(body, incoming, depth / 2);
      }
    }
    long both = entering | steps;
    return steps == 0 ? entering : -Long.lowestOneBit(both) & (both | ~signBit(type));
  }

  /** Operands that are not negative give such a result, where nothing overflows. */
  private static long withoutSignIfKept(Body body, int value, Type type, long operands) {
    return body.hasAll(value, Flag.NSW) ? operands | ~signBit(type) : -1L;
  }

  private static long eitherOperand(Body body, int value, int first, int depth) {
    long a = operandOnes(body, value, first, depth);
    return a == body.type(value).mask() ? a : a | operandOnes(body, value, first + 1, depth);
  }

  private static long operandOnes(Body body, int value, int index, int depth) {
    return ones(body, body.operand(value, index), depth);
  }

  /** The constant amount of a shift, or -1. */
  private static long shiftAmount(Body body, int shift) {
    int amount = body.operand(shift, 1);
    boolean known = body.isConstant(amount) && body.immediate(amount) < body.type(shift).bits();
    return known ? Math.max(body.immediate(amount), -1) : -1;
  }

  private static int widthOf(long bits) {
    return 64 - Long.numberOfLeadingZeros(bits);
  }

  /** All bits up to the highest that is set. */
  private static long upTo(long bits) {
    return bits == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(bits);
  }
}
