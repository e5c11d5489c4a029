package dev.heddle.fold;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.KnownBits;
import dev.heddle.analysis.Linear;
import dev.heddle.analysis.Linear.Widening;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Flag;
import dev.heddle.ir.IntegerMath;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/** Rules for integer addition, multiplication, division, minimum and maximum. */
final class ArithmeticRules extends Rules {
  private static final int NO_WRAP = Flag.NSW | Flag.NUW;

  private final Linear linear;

  ArithmeticRules(Builder out) {
    super(out);
    linear = new Linear(body);
  }

  /** Folds any integer operation on constants. An undef operand may be taken for 0. */
  int foldConstants(Op op, int value) {
    int a = left(value);
    int b = op.arity() > 1 ? right(value) : a;
    int c = op.arity() > 2 ? body.operand(value, 2) : a;
    if (body.is(a, Op.UNDEF) || body.is(b, Op.UNDEF)) {
      if (op == Op.ADD || op == Op.SUB || op == Op.XOR) {
        return a == b && op != Op.ADD ? constantLike(value, 0) : body.undef(body.type(value));
      }
      a = zeroIfUndef(value, 0);
      b = op.arity() > 1 ? zeroIfUndef(value, 1) : a;
      c = op.arity() > 2 ? c : a;
    }
    if (!body.isConstant(a) || !body.isConstant(b) || !body.isConstant(c)) {
      if (op.isCommutative()) {
        moveConstantRight(value);
      }
      return op.arity() == 2 ? intoSelect(op, left(value), right(value)) : NONE;
    }
    if (op.effects() != 0 && body.isConstant(b, 0)) {
      return body.undef(body.type(value));
    }
    int width = body.type(value).bits();
    return constantLike(
        value,
        IntegerMath.evaluate(op, width, body.immediate(a), body.immediate(b), body.immediate(c)));
  }

  int simplify(Op op, int value, int a, int b) {
    if (body.type(value) == Type.I1 && (op == Op.ADD || op == Op.SUB || op == Op.MUL)) {
      return out.binary(op == Op.MUL ? Op.AND : Op.XOR, a, b);
    }
    return switch (op) {
      case ADD -> body.isConstant(b) ? addConstant(value, a, b) : add(a, b);
      case SUB -> subtract(value, a, b);
      case MUL -> body.isConstant(b) ? multiplyByConstant(value, a, b) : NONE;
      case UDIV, UREM -> divideUnsigned(op, value, a, b);
      case SDIV, SREM -> divideSigned(op, value, a, b);
      case UMULHI -> highProductIsZero(a, b) ? constantLike(value, 0) : NONE;
      case SMULHI -> body.isConstant(b, 0) ? b : NONE;
      default -> extremum(op, a, b);
    };
  }

  private int intoSelect(Op op, int a, int b) {
    return body.isConstant(b) && choosesConstants(a) && op.effects() == Effect.NONE
        ? out.select(left(a), out.binary(op, right(a), b), out.binary(op, body.operand(a, 2), b))
        : NONE;
  }

  /** Identities of integers of over 64 bits, which otherwise wait for lowering. */
  int simplifyWide(Op op, int value) {
    if (op.arity() != 2
        || !(body.is(left(value), Op.WIDE_CONST) || body.is(right(value), Op.WIDE_CONST))) {
      return NONE;
    }
    int zero = body.zero(body.type(value));
    boolean swap = op.isCommutative() && body.is(left(value), Op.WIDE_CONST);
    int a = swap ? right(value) : left(value);
    int b = swap ? left(value) : right(value);
    return switch (op) {
      case ADD, SUB, OR, XOR -> b == zero ? a : NONE;
      case SHL, LSHR, ASHR -> b == zero || a == zero ? a : NONE;
      case AND -> b == zero || a == zero ? zero : NONE;
      case MUL -> b == zero || a == zero ? zero : b == constantLike(value, 1) ? a : NONE;
      default -> NONE;
    };
  }

  private int zeroIfUndef(int value, int index) {
    if (body.is(body.operand(value, index), Op.UNDEF)) {
      body.setOperand(value, index, constantLike(value, 0));
    }
    return body.operand(value, index);
  }

  private int add(int a, int b) {
    if (body.is(a, Op.SUB) && right(a) == b) {
      return left(a);
    }
    if (body.is(b, Op.SUB) && right(b) == a) {
      return left(b);
    }
    if (negated(b) != NONE) {
      return out.binary(Op.SUB, a, negated(b));
    }
    return negated(a) != NONE ? out.binary(Op.SUB, b, negated(a)) : NONE;
  }

  private int addConstant(int value, int a, int b) {
    long addend = body.signed(b);
    if (addend == 0) {
      return a;
    }
    if (linear.addsConstant(a, Widening.NONE) && !keepsPromise(value, a)) {
      long first = body.signed(right(a));
      int total = constantLike(value, first + addend);
      int kept = body.flags(value) & (body.is(a, Op.OR) ? NO_WRAP : body.flags(a));
      boolean overflows = (first ^ addend) >= 0 && (body.signed(total) ^ first) < 0;
      return out.binary(Op.ADD, left(a), total, overflows ? kept & ~Flag.NSW : kept);
    }
    if (body.is(a, Op.SUB) && body.isConstant(left(a))) {
      return out.binary(Op.SUB, constantLike(value, body.signed(left(a)) + addend), right(a));
    }
    return inverted(a) != NONE
        ? out.binary(Op.SUB, constantLike(value, addend - 1), left(a))
        : NONE;
  }

  /**
   * Whether a sum stays apart from the one inside it until addresses have used its {@code nsw}. A
   * stencil's {@code i = thread + 1} is unsigned, and only {@code i - 1} and {@code i + 1} say that
   * they are its neighbours. A phi's sums merge, or a loop's counter would not be recognised.
   */
  private boolean keepsPromise(int sum, int inner) {
    return !body.isLowered()
        && body.type(sum) == Type.I32
        && body.hasAll(sum, Flag.NSW)
        && !body.is(left(inner), Op.PHI)
        && !linear.isExact(inner, Widening.SIGNED);
  }

  private int subtract(int value, int a, int b) {
    if (a == b) {
      return constantLike(value, 0);
    }
    if (body.isConstant(b)) {
      int negative = constantLike(value, -body.signed(b));
      return out.binary(Op.ADD, a, negative, negative == b ? 0 : body.flags(value) & Flag.NSW);
    }
    if (linear.root(a) == linear.root(b)) {
      return constantLike(value, linear.beyondRoot(a) - linear.beyondRoot(b));
    }
    if (otherOperand(a, Op.ADD, b) != NONE) {
      return otherOperand(a, Op.ADD, b);
    }
    if (otherOperand(b, Op.ADD, a) != NONE) {
      return out.negate(otherOperand(b, Op.ADD, a));
    }
    if (body.is(b, Op.SUB) && left(b) == a) {
      return right(b);
    }
    if (isWithConstant(b, Op.AND) && left(b) == a) {
      return out.binaryWith(Op.AND, a, ~constantOf(b));
    }
    if (negated(b) != NONE) {
      return out.binary(Op.ADD, a, negated(b));
    }
    if (body.is(a, Op.ADD) && body.is(b, Op.ADD) && left(a) == left(b)) {
      return out.binary(Op.SUB, right(a), right(b));
    }
    if (body.isConstant(a) && isWithConstant(b, Op.ADD)) {
      return out.binary(Op.SUB, constantLike(value, body.immediate(a) - constantOf(b)), left(b));
    }
    boolean addresses = body.is(a, Op.PTRTOINT) && body.is(b, Op.PTRTOINT);
    return addresses ? distance(value, left(a), left(b)) : NONE;
  }

  private int distance(int value, int to, int from) {
    if (body.type(to) != body.type(from)) {
      return NONE;
    }
    if (Addresses.base(body, to) == Addresses.base(body, from)) {
      return constantLike(value, Addresses.offset(body, to) - Addresses.offset(body, from));
    }
    if (body.is(to, Op.PTR_ADD) && left(to) == from) {
      return right(to);
    }
    boolean siblings =
        body.is(to, Op.PTR_ADD) && body.is(from, Op.PTR_ADD) && left(to) == left(from);
    return siblings ? out.binary(Op.SUB, right(to), right(from)) : NONE;
  }

  private int multiplyByConstant(int value, int a, int b) {
    long factor = body.immediate(b);
    if (factor == 0) {
      return b;
    }
    if (body.isConstant(b, -1)) {
      return out.negate(a);
    }
    if (isWithConstant(a, Op.MUL)) {
      long first = body.signed(right(a));
      int product = constantLike(value, first * body.signed(b));
      boolean fits =
          first > 0 && body.signed(product) / first == body.signed(b) && body.signed(b) > 0;
      return out.binary(Op.MUL, left(a), product, fits ? body.flags(value) & body.flags(a) : 0);
    }
    if (Long.bitCount(factor) == 1) {
      int kept = body.flags(value) & (body.signed(b) < 0 ? Flag.NUW : NO_WRAP);
      return out.binary(Op.SHL, a, constantLike(value, Long.numberOfTrailingZeros(factor)), kept);
    }
    return scaleExtension(a, body.signed(b));
  }

  private int divideUnsigned(Op op, int value, int a, int b) {
    if (body.isConstant(a, 0)) {
      return a;
    }
    if (body.hasAll(a, Flag.NUW) && otherOperand(a, Op.MUL, b) != NONE) {
      return op == Op.UDIV ? otherOperand(a, Op.MUL, b) : constantLike(value, 0);
    }
    boolean constantPower = body.isConstant(b) && Long.bitCount(body.immediate(b)) == 1;
    if (constantPower || (body.is(b, Op.SHL) && body.isConstant(left(b), 1))) {
      int power =
          constantPower
              ? constantLike(value, Long.numberOfTrailingZeros(body.immediate(b)))
              : right(b);
      return op == Op.UDIV
          ? out.binary(Op.LSHR, a, power, body.flags(value))
          : out.binary(Op.AND, a, out.binaryWith(Op.ADD, b, -1));
    }
    if (!body.isConstant(b) && KnownBits.hasOneBitAtMost(body, b) && !body.isLowered()) {
      return op == Op.UDIV
          ? out.binary(Op.LSHR, a, out.unary(Op.CTTZ, b, Flag.NONZERO))
          : out.binary(Op.AND, a, out.binaryWith(Op.ADD, b, -1));
    }
    if (body.isConstant(b) && Long.compareUnsigned(possibleOnes(a), body.immediate(b)) < 0) {
      return op == Op.UDIV ? constantLike(value, 0) : a;
    }
    return NONE;
  }

  private int divideSigned(Op op, int value, int a, int b) {
    if (body.isConstant(b, 1) || body.isConstant(b, -1)) {
      return op == Op.SREM ? constantLike(value, 0) : out.binary(Op.MUL, a, b);
    }
    if (body.hasAll(a, Flag.NSW) && otherOperand(a, Op.MUL, b) != NONE) {
      return op == Op.SDIV ? otherOperand(a, Op.MUL, b) : constantLike(value, 0);
    }
    if (KnownBits.provesNonNegative(body, b) && KnownBits.provesNonNegative(body, a)) {
      return out.binary(op == Op.SDIV ? Op.UDIV : Op.UREM, a, b, body.flags(value));
    }
    // The one negative power of two is larger in size than such a dividend, read either way.
    if (!body.isConstant(b)
        && KnownBits.hasOneBitAtMost(body, b)
        && KnownBits.isNonNegative(body, a)) {
      return out.binary(op == Op.SDIV ? Op.UDIV : Op.UREM, a, b);
    }
    boolean power = body.isConstant(b) && body.signed(b) > 0 && Long.bitCount(body.signed(b)) == 1;
    if (power && body.hasAll(value, Flag.EXACT)) {
      int amount = constantLike(value, Long.numberOfTrailingZeros(body.signed(b)));
      return out.binary(Op.ASHR, a, amount, Flag.EXACT);
    }
    return NONE;
  }

  private boolean highProductIsZero(int a, int b) {
    int leadingZeros =
        Long.numberOfLeadingZeros(possibleOnes(a)) + Long.numberOfLeadingZeros(possibleOnes(b));
    return body.isConstant(b, 1) || 128 - leadingZeros <= body.type(a).bits();
  }

  private int extremum(Op op, int a, int b) {
    if (a == b || otherOperand(a, op, b) != NONE) {
      return a;
    }
    if (!body.isConstant(b)) {
      return NONE;
    }
    if (isWithConstant(a, op)) {
      return out.binary(op, left(a), out.binary(op, right(a), b));
    }
    boolean signed = op == Op.SMIN || op == Op.SMAX;
    boolean minimum = op == Op.SMIN || op == Op.UMIN;
    long largest = possibleOnes(a);
    if (signed && (largest & KnownBits.signBit(body.type(a))) != 0) {
      return NONE;
    }
    if (signed ? body.signed(b) <= 0 : body.immediate(b) == 0) {
      return minimum ? b : a;
    }
    return Long.compareUnsigned(largest, body.immediate(b)) <= 0 ? (minimum ? a : b) : NONE;
  }
}
