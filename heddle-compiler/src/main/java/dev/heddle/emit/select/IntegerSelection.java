package dev.heddle.emit.select;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Match;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;

/** The {@link Selector}'s rules for integers and predicates. */
final class IntegerSelection extends Match {
  private final Selector select;

  IntegerSelection(Selector select) {
    super(select.body());
    this.select = select;
  }

  /** a * b + c is {@code mad}. */
  int sum(int add) {
    Type type = body.type(add);
    int funnel = body.is(add, Op.ADD) ? funnel(add) : NONE;
    if (funnel != NONE) {
      return funnel;
    }
    for (int side = 0; side < 2 && type.isScalar(); side++) {
      int product = body.operand(add, side);
      if (select.isSole(product, Op.MUL) && !isWide(product, true) && !isWide(product, false)) {
        String name =
            type.bits() == 64 ? "mad.lo.s64" : type.bits() == 32 ? "mad.lo.s32" : "mad.lo.s16";
        return select.machine(
            name, type, left(product), right(product), body.operand(add, 1 - side));
      }
    }
    return NONE;
  }

  /** A step that only its phi wants comes last, so that both can have one register. */
  int counter(int phi) {
    for (int i = 0; i < body.operandCount(phi); i++) {
      int step = body.operand(phi, i);
      int latch = body.incomingBlock(phi, i);
      boolean adds = body.is(step, Op.ADD) || body.is(step, Op.PTR_ADD);
      if (adds && left(step) == phi && select.uses(step) == 1 && body.block(step) == latch) {
        body.place(step, latch, body.last(latch));
      }
    }
    return NONE;
  }

  /**
   * A 64-bit product of 32-bit numbers is {@code mul.wide}. It never joins a sum as {@code
   * mad.wide}, of which ptxas makes two instructions for an address where it otherwise makes one.
   */
  int product(int mul) {
    boolean signed = !isWide(mul, false);
    return isWide(mul, signed) ? wide(signed, narrow(left(mul)), narrow(right(mul))) : NONE;
  }

  /** Scaling an extended index is {@code mul.wide} too. Every shift amount has 32 bits. */
  int shift(int shift) {
    int amount = right(shift);
    if (!body.isConstant(amount)) {
      if (body.type(amount) != Type.I32) {
        boolean extended = isExtendedWord(amount);
        select.setOperand(
            shift, 1, extended ? left(amount) : select.resize(amount, Type.I32, false));
      }
    } else if (body.is(shift, Op.SHL) && isExtendedWord(left(shift))) {
      long places = body.immediate(amount);
      if (places >= 0 && places < 31) {
        return wide(!fits(left(shift), false), narrow(left(shift)), select.i32(1 << places));
      }
    }
    return NONE;
  }

  /** A negated comparison is the opposite one, and any other predicate has {@code not}. */
  int logic(int value) {
    Type type = body.type(value);
    if (isNot(value)) {
      int operand = left(value);
      boolean comparison = select.isSole(operand, Op.ICMP) || select.isSole(operand, Op.FCMP);
      return comparison
          ? select.compare(body.condition(operand).inverse(), left(operand), right(operand))
          : select.machine("not.pred", type, operand);
    }
    int pair = body.is(value, Op.OR) && type == Type.I64 ? pair(value) : NONE;
    int blend = pair != NONE ? pair : blend(value);
    return blend != NONE ? blend : funnel(value);
  }

  /** Bits picked from two values by a mask need no complement: ((x ^ y) & mask) ^ y. */
  private int blend(int join) {
    if (!select.isSole(left(join), Op.AND) || !select.isSole(right(join), Op.AND)) {
      return NONE;
    }
    for (int order = 0; order < 8; order++) {
      int set = body.operand(join, order & 1);
      int clear = body.operand(join, ~order & 1);
      int mask = body.operand(set, order >> 1 & 1);
      int complement = body.operand(clear, order >> 2);
      if (select.isSole(complement, Op.XOR) && inverted(complement) == mask) {
        int y = body.operand(clear, 1 - (order >> 2));
        int differing = select.binary(Op.XOR, body.operand(set, ~order >> 1 & 1), y);
        return select.binary(Op.XOR, select.binary(Op.AND, differing, mask), y);
      }
    }
    return NONE;
  }

  /** One word above another is a {@code mov} of the two. */
  private int pair(int or) {
    for (int side = 0; side < 2; side++) {
      int high = body.operand(or, side);
      int low = body.operand(or, 1 - side);
      if (isWithConstant(high, Op.SHL, 32)
          && isExtendedWord(left(high))
          && fits(low, false)
          && !body.isConstant(low)) {
        return select.build(Type.I64, left(low), left(left(high)));
      }
    }
    return NONE;
  }

  /** Two shifts that fill a word between them are {@code shf}, however they are joined. */
  private int funnel(int join) {
    for (int side = 0; side < 2 && body.type(join) == Type.I32; side++) {
      int high = body.operand(join, side);
      int low = body.operand(join, 1 - side);
      if (body.is(high, Op.SHL) && body.is(low, Op.LSHR) && select.has(Feature.FUNNEL_SHIFT)) {
        if (isRestOfWord(right(low), right(high))) {
          return select.ternary(Op.FSHL, left(high), left(low), right(high), 0);
        }
        if (isRestOfWord(right(high), right(low))) {
          return select.ternary(Op.FSHR, left(high), left(low), right(low), 0);
        }
      }
    }
    return NONE;
  }

  /** Whether one amount is 32 less the other. If either is 32, its shift gives poison anyway. */
  private boolean isRestOfWord(int rest, int amount) {
    if (body.isConstant(amount)) {
      return body.isConstant(rest, 32 - body.immediate(amount));
    }
    return body.is(rest, Op.SUB) && body.isConstant(left(rest), 32) && right(rest) == amount;
  }

  /** A shift and a mask of low bits is {@code bfe}. */
  int mask(int and) {
    Type type = body.type(and);
    int shift = left(and);
    if (type != Type.I32 || !select.isSole(shift, Op.LSHR) || !body.isConstant(right(and))) {
      return NONE;
    }
    long mask = body.immediate(right(and));
    // A shift that is too long is only poison, but ptxas refuses such a field.
    if (!body.isConstant(right(shift))
        || body.immediate(right(shift)) >= 32
        || (mask & (mask + 1)) != 0) {
      return NONE;
    }
    return select.machine(
        "bfe.u32", type, left(shift), right(shift), select.i32(Long.bitCount(mask)));
  }

  int bitOperation(int value) {
    Type type = body.type(value);
    Op op = body.op(value);
    if (op == Op.FSHL || op == Op.FSHR) {
      String name = op == Op.FSHL ? "shf.l.wrap.b32" : "shf.r.wrap.b32";
      return select.machine(name, type, right(value), left(value), body.operand(value, 2));
    }
    if (type != Type.I64) {
      return NONE;
    }
    int count = select.machine(op == Op.CTLZ ? "clz.b64" : "popc.b64", Type.I32, left(value));
    return select.cast(Op.ZEXT, count, type);
  }

  /** The upper half of a wide product is {@code mul.hi}, and an i1 is the lowest bit. */
  int truncation(int trunc) {
    int source = left(trunc);
    if (body.type(trunc) == Type.I1) {
      int word = body.type(source) == Type.I8 ? select.cast(Op.ZEXT, source, Type.I32) : source;
      return select.compareWith(Condition.NE, select.binaryWith(Op.AND, word, 1), 0);
    }
    boolean shifted = select.isSole(source, Op.LSHR) || select.isSole(source, Op.ASHR);
    if (body.type(trunc) == Type.I32 && shifted && body.isConstant(right(source), 32)) {
      int mul = left(source);
      boolean signed = select.isSole(mul, Op.MUL) && !isWide(mul, false);
      if (select.isSole(mul, Op.MUL) && isWide(mul, signed)) {
        return select.binary(signed ? Op.SMULHI : Op.UMULHI, narrow(left(mul)), narrow(right(mul)));
      }
      return select.instruction(Op.EXTRACT, Type.I32, 0, 1, null, mul);
    }
    return NONE;
  }

  int extendedPredicate(int extension) {
    if (body.type(left(extension)) != Type.I1) {
      return NONE;
    }
    Type type = body.type(extension);
    int one = body.constant(type, body.is(extension, Op.SEXT) ? -1 : 1);
    return select.select(left(extension), one, body.zero(type));
  }

  /** {@code setp} compares neither predicates nor bytes. */
  int comparison(int compare) {
    if (body.type(left(compare)).bits() >= 16) {
      return NONE;
    }
    Condition condition = body.condition(compare);
    int a = select.resize(left(compare), Type.I32, condition.isSigned());
    int b = select.resize(right(compare), Type.I32, condition.isSigned());
    return select.compare(condition, a, b);
  }

  /** {@code selp} takes no predicates, and needs no negated condition. */
  int selection(int choice) {
    int condition = left(choice);
    int ifTrue = right(choice);
    int ifFalse = body.operand(choice, 2);
    if (body.type(choice) != Type.I1) {
      return isNot(condition)
          ? select.select(left(condition), /* ifTrue= */ ifFalse, /* ifFalse= */ ifTrue)
          : NONE;
    }
    if (body.isConstant(ifFalse, 0)) {
      return select.binary(Op.AND, condition, ifTrue);
    }
    if (body.isConstant(ifTrue, 1)) {
      return select.binary(Op.OR, condition, ifFalse);
    }
    if (body.isConstant(ifTrue, 0)) {
      return select.binary(Op.AND, select.not(condition), ifFalse);
    }
    if (body.isConstant(ifFalse, 1)) {
      return select.binary(Op.OR, select.not(condition), ifTrue);
    }
    int otherwise = select.binary(Op.AND, select.not(condition), ifFalse);
    return select.binary(Op.OR, select.binary(Op.AND, condition, ifTrue), otherwise);
  }

  /** A branch on a negation exchanges its targets. */
  int branch(int branch) {
    if (isNot(left(branch))) {
      int block = body.block(branch);
      int taken = body.successor(block, 0);
      body.setSuccessor(block, 0, body.successor(block, 1));
      body.setSuccessor(block, 1, taken);
      select.setOperand(branch, 0, left(left(branch)));
    }
    return NONE;
  }

  private boolean isNot(int value) {
    return body.type(value) == Type.I1 && inverted(value) != NONE;
  }

  private int wide(boolean signed, int a, int b) {
    return select.machine(signed ? "mul.wide.s32" : "mul.wide.u32", Type.I64, a, b);
  }

  private boolean isWide(int mul, boolean signed) {
    return body.type(mul) == Type.I64 && fits(left(mul), signed) && fits(right(mul), signed);
  }

  /** Whether a 64-bit value is plainly a signed or an unsigned 32-bit one. */
  private boolean fits(int value, boolean signed) {
    if (body.isConstant(value)) {
      long number = body.immediate(value);
      return signed ? number == (int) number : number >>> 32 == 0;
    }
    return isExtendedWord(value)
        && (extendsAs(value, signed) || (signed && KnownBits.isNonNegative(body, left(value))));
  }

  private int narrow(int value) {
    return body.isConstant(value) ? select.i32((int) body.immediate(value)) : left(value);
  }
}
