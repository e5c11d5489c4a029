package dev.heddle.fold;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Global;
import dev.heddle.ir.IntegerMath;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/** Rules for comparisons of integers and pointers. */
final class CompareRules extends Rules {
  CompareRules(Builder out) {
    super(out);
  }

  int integers(int value) {
    if (body.type(value) != Type.I1) {
      return NONE;
    }
    if (moveConstantRight(value)) {
      body.setImmediate(value, body.condition(value).swapped().code());
    }
    Condition condition = body.condition(value);
    int a = left(value);
    int b = right(value);
    Type type = body.type(a);
    if (a == b || body.is(a, Op.UNDEF) || body.is(b, Op.UNDEF)) {
      return body.bool(condition.holdsFor(Condition.EQUAL));
    }
    if (body.isConstant(a)) {
      return body.bool(
          IntegerMath.compare(condition, type.bits(), body.immediate(a), body.immediate(b)));
    }
    if (type.isPointer()) {
      return pointers(condition, a, b);
    }
    if (type == Type.I1 && condition.isEquality()) {
      int differ = out.binary(Op.XOR, a, b);
      return condition == Condition.NE ? differ : out.not(differ);
    }
    return body.isConstant(b) ? withConstant(condition, a, b) : variables(condition, a, b);
  }

  private int pointers(Condition condition, int a, int b) {
    int base = Addresses.base(body, a);
    if (base == Addresses.base(body, b)) {
      long aOffset = Addresses.offset(body, a);
      long bOffset = Addresses.offset(body, b);
      // Far from its object, an address may have wrapped.
      boolean near = aOffset == (int) aOffset && bOffset == (int) bOffset;
      if (condition.isEquality() || (near && isObject(base))) {
        return body.bool(IntegerMath.compare(condition.withSign(true), 64, aOffset, bOffset));
      }
    }
    // Only a generic address is never 0.
    boolean withNull = body.type(a) == Type.PTR && body.isConstant(b, 0) && condition.isEquality();
    if (withNull && isObject(base) && Addresses.offset(body, a) >= 0) {
      return body.bool(condition == Condition.NE);
    }
    if (condition.isEquality() && body.is(a, Op.PTR_ADD) && left(a) == b) {
      return out.compareWith(condition, right(a), 0);
    }
    if (condition.isEquality()
        && body.is(a, Op.PTR_ADD)
        && body.is(b, Op.PTR_ADD)
        && left(a) == left(b)) {
      return out.compare(condition, right(a), right(b));
    }
    return body.is(a, Op.SELECT) && body.isConstant(b) ? armByArm(condition, a, b) : NONE;
  }

  private boolean isObject(int pointer) {
    return body.is(pointer, Op.ALLOCA)
        || (body.is(pointer, Op.GLOBAL)
            && body.payload(pointer, Global.class).linkage() != Linkage.EXTERN_WEAK);
  }

  private int variables(Condition condition, int a, int b) {
    if (isExtension(a) && body.op(a) == body.op(b) && body.type(left(a)) == body.type(left(b))) {
      boolean signed = condition.isSigned() && body.is(a, Op.SEXT);
      Type from = body.type(left(a));
      boolean worthIt = isGoodForArithmetic(from) || (from == Type.I1 && condition.isEquality());
      return worthIt ? out.compare(condition.withSign(signed), left(a), left(b)) : NONE;
    }
    if (isWithConstant(a, Op.ADD)
        && isWithConstant(b, Op.ADD)
        && left(a) == left(b)
        && keepsOrder(a, condition)
        && keepsOrder(b, condition)) {
      return out.compare(condition, right(a), right(b));
    }
    if (isWithConstant(a, Op.ADD) && left(a) == b && keepsOrder(a, condition)) {
      return out.compareWith(condition, right(a), 0);
    }
    if (isWithConstant(b, Op.ADD) && left(b) == a && keepsOrder(b, condition)) {
      return out.compareWith(condition.swapped(), right(b), 0);
    }
    // One machine instruction does all three steps of this form.
    if (condition.isEquality()
        && isWithConstant(a, Op.AND)
        && body.is(b, Op.AND)
        && right(a) == right(b)) {
      int differing = out.binary(Op.XOR, left(a), left(b));
      return out.compareWith(condition, out.binary(Op.AND, differing, right(a)), 0);
    }
    return NONE;
  }

  /** Whether an addition cannot wrap in a way that the condition would notice. */
  private boolean keepsOrder(int addition, Condition condition) {
    return condition.isEquality()
        || body.hasAll(addition, condition.isSigned() ? Flag.NSW : Flag.NUW);
  }

  private int withConstant(Condition condition, int a, int b) {
    int decided = byRange(condition, a, b);
    if (decided != NONE) {
      return decided;
    }
    if (!condition.isEquality() && condition.holdsFor(Condition.EQUAL)) {
      // One spelling for each test, so that equal ones get one number. The range is not full.
      Condition strict = Condition.of(condition.code() & ~Condition.EQUAL);
      return out.compareWith(
          strict, a, body.immediate(b) + (strict.holdsFor(Condition.LESS) ? 1 : -1));
    }
    if ((condition == Condition.ULT && body.isConstant(b, 1))
        || (condition == Condition.UGT && body.isConstant(b, 0))) {
      return out.compareWith(condition == Condition.ULT ? Condition.EQ : Condition.NE, a, 0);
    }
    if (isExtension(a)) {
      return narrowed(condition, a, b);
    }
    if (body.is(a, Op.SELECT)) {
      return armByArm(condition, a, b);
    }
    return condition.isEquality()
        ? equalsConstant(condition, a, b)
        : withoutAddend(condition, a, b);
  }

  /** {@code x + 3 < 10} is {@code x < 7}. A counter's next value stays in its exit test. */
  private int withoutAddend(Condition condition, int a, int b) {
    if (!isWithConstant(a, Op.ADD)
        || !keepsOrder(a, condition)
        || body.is(left(a), Op.PHI)
        || body.isLowered()) {
      return NONE;
    }
    long bound = body.signed(b);
    long addend = body.signed(right(a));
    long rest = bound - addend;
    boolean fits =
        condition.isSigned()
            ? bound == (int) bound
                && addend == (int) addend
                && body.signed(constantLike(b, rest)) == rest
            : addend >= 0 && bound >= addend;
    return fits ? out.compareWith(condition, left(a), rest) : NONE;
  }

  /** Compares each arm of a select with a constant, where that decides an arm. */
  private int armByArm(Condition condition, int select, int b) {
    int yes = right(select);
    int no = body.operand(select, 2);
    boolean either = body.isConstant(yes) || body.isConstant(no);
    // With one arm left to compare, this pays only for a marker such as Rust's None.
    boolean marker = either && condition.isEquality() && (yes == b || no == b) && !body.isLowered();
    return choosesConstants(select) || marker
        ? out.select(left(select), out.compare(condition, yes, b), out.compare(condition, no, b))
        : NONE;
  }

  /** Decides a comparison that has one answer over all the values that the operand can have. */
  private int byRange(Condition condition, int a, int b) {
    Type type = body.type(a);
    long ones = possibleOnes(a);
    long constant = body.immediate(b);
    if (condition.isEquality()) {
      boolean hasOtherBits = isWithConstant(a, Op.OR) && (constantOf(a) & ~constant) != 0;
      return (constant & ~ones) != 0 || hasOtherBits ? body.bool(condition == Condition.NE) : NONE;
    }
    long lowest = condition.isSigned() ? ones & KnownBits.signBit(type) : 0;
    boolean atLowest = IntegerMath.compare(condition, type.bits(), lowest, constant);
    boolean atHighest = IntegerMath.compare(condition, type.bits(), ones & ~lowest, constant);
    return atLowest == atHighest ? body.bool(atLowest) : NONE;
  }

  private int narrowed(Condition condition, int extension, int b) {
    int source = left(extension);
    Type from = body.type(source);
    boolean signed = body.is(extension, Op.SEXT);
    if (from == Type.I1) {
      int ifTrue = out.compare(condition, constantLike(b, signed ? -1 : 1), b);
      return out.select(source, ifTrue, out.compare(condition, constantLike(b, 0), b));
    }
    int narrow = body.constant(from, body.immediate(b));
    boolean fits =
        signed
            ? body.signed(narrow) == body.signed(b)
            : body.immediate(narrow) == body.immediate(b);
    if (fits && isGoodForArithmetic(from)) {
      return out.compare(condition.withSign(signed && condition.isSigned()), source, narrow);
    }
    return NONE;
  }

  private int equalsConstant(Condition condition, int a, int b) {
    boolean zero = body.isConstant(b, 0);
    if (isWithConstant(a, Op.XOR)) {
      return out.compareWith(condition, left(a), body.immediate(b) ^ constantOf(a));
    }
    // A counter's next value stays in its exit test, or both values would be live at once.
    if (isWithConstant(a, Op.ADD) && !body.is(left(a), Op.PHI) && !body.isLowered()) {
      return out.compareWith(condition, left(a), body.immediate(b) - constantOf(a));
    }
    if (zero && (body.is(a, Op.XOR) || body.is(a, Op.SUB)) && !body.is(left(a), Op.PHI)) {
      return out.compare(condition, left(a), right(a));
    }
    if (zero && body.is(a, Op.PTRTOINT)) {
      return out.compareWith(condition, left(a), 0);
    }
    if (zero && isWithConstant(a, Op.AND) && constantOf(a) == KnownBits.signBit(body.type(a))) {
      return out.compare(condition == Condition.NE ? Condition.SLT : Condition.SGE, left(a), b);
    }
    long divisor = isWithConstant(a, Op.SREM) ? body.signed(right(a)) : 0;
    if (zero && divisor > 0 && Long.bitCount(divisor) == 1) {
      return out.compare(condition, out.binaryWith(Op.AND, left(a), divisor - 1), b);
    }
    return NONE;
  }
}
