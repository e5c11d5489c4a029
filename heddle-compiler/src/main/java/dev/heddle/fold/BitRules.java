package dev.heddle.fold;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/** Rules for bitwise operations and shifts. */
final class BitRules extends Rules {
  BitRules(Builder out) {
    super(out);
  }

  int simplify(Op op, int value, int a, int b) {
    return switch (op) {
      case AND -> body.isConstant(b) ? mask(value, a, body.immediate(b)) : logic(op, a, b);
      case OR -> body.isConstant(b) ? setBits(value, a, b) : or(a, b);
      case XOR -> body.isConstant(b) ? flipBits(a, b) : logic(op, a, b);
      case FSHL, FSHR -> funnel(op, value, a, b);
      default ->
          body.isConstant(b) ? shift(op, value, a, body.immediate(b)) : shiftBy(op, value, a, b);
    };
  }

  private int mask(int value, int a, long mask) {
    if (isWithConstant(a, Op.AND)) {
      return out.binaryWith(Op.AND, left(a), constantOf(a) & mask);
    }
    long ones = possibleOnes(a);
    if ((ones & mask) == 0) {
      return constantLike(value, 0);
    }
    if ((ones & ~mask) == 0) {
      return a;
    }
    if (isWithConstant(a, Op.OR) && (mask & ~constantOf(a)) == 0) {
      return right(value);
    }
    if (body.is(a, Op.SEXT) && (mask & ~body.type(left(a)).mask()) == 0) {
      return out.binaryWith(Op.AND, out.cast(Op.ZEXT, left(a), body.type(a)), mask);
    }
    int source = onlyForBits(a, mask);
    return source == a ? NONE : out.binaryWith(Op.AND, source, mask);
  }

  private int setBits(int value, int a, int b) {
    if (body.isConstant(b, 0) || body.isConstant(b, -1)) {
      return body.isConstant(b, 0) ? a : b;
    }
    if (isWithConstant(a, Op.OR)) {
      int both = constantLike(value, constantOf(a) | body.immediate(b));
      return out.binary(Op.OR, left(a), both, body.flags(value) & body.flags(a));
    }
    return NONE;
  }

  private int flipBits(int a, int b) {
    if (body.isConstant(b, 0)) {
      return a;
    }
    if (isWithConstant(a, Op.XOR)) {
      return out.binaryWith(Op.XOR, left(a), constantOf(a) ^ body.immediate(b));
    }
    if (body.is(a, Op.ICMP) || body.is(a, Op.FCMP)) {
      return out.compare(body.condition(a).inverse(), left(a), right(a), body.flags(a));
    }
    if (isBoolean(a) && body.isConstant(b, 1)) {
      return out.cast(Op.ZEXT, out.not(left(a)), body.type(a));
    }
    return NONE;
  }

  private int or(int a, int b) {
    int rotation = body.is(a, Op.SHL) ? rotation(a, b) : body.is(b, Op.SHL) ? rotation(b, a) : NONE;
    return rotation != NONE ? rotation : logic(Op.OR, a, b);
  }

  /** Two shifts that make a funnel shift, which is one instruction on 32 bits and two on 64. */
  private int rotation(int high, int low) {
    Type type = body.type(high);
    if (body.isLowered() || (type != Type.I32 && type != Type.I64) || !body.is(low, Op.LSHR)) {
      return NONE;
    }
    int up = right(high);
    int down = right(low);
    if (body.isConstant(up) && body.isConstant(down, type.bits() - constantOf(high))) {
      return out.ternary(Op.FSHL, left(high), left(low), up, 0);
    }
    // With a run-time amount of 0 both halves stay, which is right only if they are one value.
    if (left(high) != left(low)) {
      return NONE;
    }
    if (isOpposite(down, up)) {
      return out.ternary(Op.FSHL, left(high), left(high), up, 0);
    }
    return isOpposite(up, down) ? out.ternary(Op.FSHR, left(high), left(high), down, 0) : NONE;
  }

  /** Whether two shift amounts add up to a multiple of the width. */
  private boolean isOpposite(int negative, int amount) {
    long lowBits = body.type(amount).bits() - 1L;
    int difference = onlyForBits(negative, lowBits);
    return body.is(difference, Op.SUB)
        && body.isConstant(left(difference))
        && (body.immediate(left(difference)) & lowBits) == 0
        && onlyForBits(right(difference), lowBits) == onlyForBits(amount, lowBits);
  }

  private int logic(Op op, int a, int b) {
    if (a == b) {
      return op == Op.XOR ? constantLike(a, 0) : a;
    }
    if (inverted(a) == b || inverted(b) == a) {
      return constantLike(a, op == Op.AND ? 0 : -1);
    }
    int absorbed = absorb(op, a, b);
    if (absorbed == NONE) {
      absorbed = absorb(op, b, a);
    }
    if (absorbed == NONE && isBoolean(a) && isBoolean(b)) {
      return out.cast(Op.ZEXT, out.binary(op, left(a), left(b)), body.type(a));
    }
    return absorbed;
  }

  /** Where {@code whole} is made from {@code part}. */
  private int absorb(Op op, int whole, int part) {
    if (op == Op.XOR) {
      return otherOperand(whole, Op.XOR, part);
    }
    if (otherOperand(whole, op, part) != NONE) {
      return whole;
    }
    return otherOperand(whole, op == Op.AND ? Op.OR : Op.AND, part) != NONE ? part : NONE;
  }

  private boolean isBoolean(int value) {
    return body.is(value, Op.ZEXT) && body.type(left(value)) == Type.I1;
  }

  private int funnel(Op op, int value, int high, int low) {
    int amount = body.operand(value, 2);
    if (!body.isConstant(amount)) {
      return NONE;
    }
    int width = body.type(value).bits();
    long distance = Long.remainderUnsigned(body.immediate(amount), width);
    if (distance == 0) {
      return op == Op.FSHL ? high : low;
    }
    long up = op == Op.FSHL ? distance : width - distance;
    if (body.isConstant(low, 0)) {
      return out.binaryWith(Op.SHL, high, up);
    }
    if (isWithConstant(high, Op.ASHR, width - 1) && left(high) == low) {
      return out.binaryWith(Op.ASHR, low, width - up);
    }
    return body.isConstant(high, 0) ? out.binaryWith(Op.LSHR, low, width - up) : NONE;
  }

  private int shiftBy(Op op, int value, int a, int amount) {
    if (body.isConstant(a, 0)) {
      return a;
    }
    // A negative amount gives poison, so only a remainder's low bits count.
    if (isWithConstant(amount, Op.SREM) && Long.bitCount(constantOf(amount)) == 1) {
      return out.binary(op, a, out.binaryWith(Op.AND, left(amount), constantOf(amount) - 1));
    }
    boolean positive = op == Op.ASHR && KnownBits.isNonNegative(body, a);
    return positive ? out.binary(Op.LSHR, a, amount, body.flags(value)) : NONE;
  }

  /** A shift by the width or more is poison, and gives what PTX would. */
  private int shift(Op op, int value, int a, long amount) {
    int width = body.type(value).bits();
    if (amount == 0) {
      return a;
    }
    if (Long.compareUnsigned(amount, width) >= 0) {
      return op == Op.ASHR ? out.binaryWith(op, a, width - 1) : constantLike(value, 0);
    }
    if (isWithConstant(a, op) && Long.compareUnsigned(constantOf(a), width) < 0) {
      long total = Math.min(constantOf(a) + amount, op == Op.ASHR ? width - 1 : width);
      return out.binary(op, left(a), constantLike(value, total), body.flags(value) & body.flags(a));
    }
    return switch (op) {
      case SHL -> shiftLeft(value, a, amount);
      case LSHR -> shiftRight(value, a, amount);
      default ->
          isWithConstant(a, Op.SHL, amount) && body.hasAll(a, Flag.NSW)
              ? left(a)
              : shiftBy(op, value, a, right(value));
    };
  }

  private int shiftLeft(int value, int a, long amount) {
    if (isWithConstant(a, Op.LSHR, amount) || isWithConstant(a, Op.ASHR, amount)) {
      return body.hasAll(a, Flag.EXACT) ? left(a) : out.binaryWith(Op.AND, left(a), -1L << amount);
    }
    if (isWithConstant(a, Op.MUL) && !body.isLowered()) {
      int factor = constantLike(value, constantOf(a) << amount);
      boolean fits = body.signed(factor) >> amount == body.signed(right(a));
      return out.binary(Op.MUL, left(a), factor, fits ? body.flags(value) & body.flags(a) : 0);
    }
    long needed = body.type(value).mask() >>> amount;
    if (isWithConstant(a, Op.AND) && (needed & ~constantOf(a)) == 0) {
      return out.binaryWith(Op.SHL, left(a), amount);
    }
    return scaleExtension(a, 1L << amount);
  }

  /**
   * Whether a small number gains a multiple of what it is then divided by, as when an unrolled loop
   * copies a tile. The rows then share one quotient, and differ by constants.
   */
  private boolean addsWholeSteps(int sum, long amount) {
    boolean adds =
        isWithConstant(sum, Op.ADD)
            || (isWithConstant(sum, Op.OR) && KnownBits.isDisjoint(body, sum));
    return adds
        && !body.isLowered()
        && !body.is(left(sum), Op.PHI)
        && body.signed(right(sum)) > 0
        && Long.numberOfTrailingZeros(constantOf(sum)) >= amount
        && KnownBits.isNonNegative(body, left(sum));
  }

  private int shiftRight(int value, int a, long amount) {
    long all = body.type(value).mask();
    if (isWithConstant(a, Op.SHL, amount)) {
      return body.hasAll(a, Flag.NUW) ? left(a) : out.binaryWith(Op.AND, left(a), all >>> amount);
    }
    if (possibleOnes(a) >>> amount == 0) {
      return constantLike(value, 0);
    }
    if (body.is(a, Op.ASHR) && all >>> amount == 1) {
      return out.binaryWith(Op.LSHR, left(a), amount);
    }
    if (addsWholeSteps(a, amount)) {
      int shifted = out.binaryWith(Op.LSHR, left(a), amount);
      return out.binary(
          Op.ADD, shifted, constantLike(value, constantOf(a) >>> amount), Flag.NSW | Flag.NUW);
    }
    int source = onlyForBits(a, all << amount & all);
    return source == a ? NONE : out.binaryWith(Op.LSHR, source, amount);
  }
}
