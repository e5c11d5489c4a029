package dev.heddle.fold;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.IntegerMath;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/** Rules for select and freeze. */
final class SelectRules extends Rules {
  SelectRules(Builder out) {
    super(out);
  }

  int freeze(int value) {
    int a = left(value);
    return switch (body.op(a)) {
      case UNDEF -> body.zero(body.type(a));
      case CONST, WIDE_CONST, ZERO, GLOBAL, ALLOCA, FREEZE -> a;
      // Inlining may yet make a parameter undefined.
      case PARAM -> body.isLowered() || body.function().isKernel() ? a : NONE;
      default -> NONE;
    };
  }

  int select(int value) {
    int test = left(value);
    int yes = right(value);
    int no = body.operand(value, 2);
    if (body.isConstant(test)) {
      return body.isConstant(test, 1) ? yes : no;
    }
    if (yes == no || body.is(test, Op.UNDEF)) {
      return yes;
    }
    if (body.is(yes, Op.UNDEF) || body.is(no, Op.UNDEF)) {
      return Poison.inPlaceOfUndef(out, body.is(no, Op.UNDEF) ? yes : no);
    }
    if (body.type(test) != Type.I1) {
      return NONE;
    }
    if (inverted(test) != NONE) {
      return out.select(inverted(test), no, yes);
    }
    if (body.is(yes, Op.SELECT) && left(yes) == test) {
      return out.select(test, right(yes), no);
    }
    if (body.is(no, Op.SELECT) && left(no) == test) {
      return out.select(test, yes, body.operand(no, 2));
    }
    if (body.type(value) == Type.I1) {
      return logic(test, yes, no);
    }
    int simpler = isNarrowInteger(value) ? integers(test, yes, no) : NONE;
    return simpler != NONE || body.isLowered() ? simpler : sharedParts(test, yes, no);
  }

  /** What both arms have in common needs no choosing. */
  private int sharedParts(int test, int yes, int no) {
    if (isScalarSelect(yes) && body.operand(yes, 2) == no) {
      return out.select(out.binary(Op.AND, test, left(yes)), right(yes), no);
    }
    if (isScalarSelect(no) && right(no) == yes) {
      return out.select(out.binary(Op.OR, test, left(no)), yes, body.operand(no, 2));
    }
    if (body.type(yes) == Type.I64
        && isWithConstant(yes, Op.ADD)
        && isWithConstant(no, Op.ADD)
        && left(yes) == left(no)) {
      return out.binary(Op.ADD, left(yes), out.select(test, right(yes), right(no)));
    }
    if (body.type(yes) == Type.I64 && isWithConstant(yes, Op.ADD) && left(yes) == no) {
      return out.binary(Op.ADD, no, out.select(test, right(yes), constantLike(no, 0)));
    }
    return NONE;
  }

  private boolean isScalarSelect(int value) {
    return body.is(value, Op.SELECT) && body.type(left(value)) == Type.I1;
  }

  /**
   * LLVM keeps these apart because an and passes poison on. Here poison is only some value, and no
   * rule concludes anything from the fact that it reaches a branch.
   */
  private int logic(int test, int yes, int no) {
    if (body.isConstant(no, 0) || no == test) {
      return out.binary(Op.AND, test, yes);
    }
    if (body.isConstant(yes, 1) || yes == test) {
      return out.binary(Op.OR, test, no);
    }
    if (body.isConstant(no, 1)) {
      return out.binary(Op.OR, out.not(test), yes);
    }
    return body.isConstant(yes, 0) ? out.binary(Op.AND, out.not(test), no) : NONE;
  }

  private int integers(int test, int yes, int no) {
    if (body.isConstant(yes, 1) && body.isConstant(no, 0)) {
      return out.cast(Op.ZEXT, test, body.type(yes));
    }
    if (body.isConstant(yes, 0) && body.isConstant(no, 1) && !body.isLowered()) {
      return out.cast(Op.ZEXT, out.not(test), body.type(yes));
    }
    if (!body.is(test, Op.ICMP) || body.type(left(test)) != body.type(yes)) {
      return NONE;
    }
    Condition condition = body.condition(test);
    if (left(test) == yes) {
      return chooseBetween(condition, yes, right(test), no);
    }
    if (left(test) == no) {
      return chooseBetween(condition.inverse(), no, right(test), yes);
    }
    int clamped = clamp(condition, test, yes, no);
    return clamped != NONE ? clamped : clamp(condition.inverse(), test, no, yes);
  }

  /** {@code x < low ? low : min(x, high)} is {@code max(min(x, high), low)}, and the reverse. */
  private int clamp(Condition condition, int test, int limit, int inner) {
    boolean less = condition.holdsFor(Condition.LESS);
    Op minimum = condition.isSigned() ? Op.SMIN : Op.UMIN;
    Op maximum = condition.isSigned() ? Op.SMAX : Op.UMAX;
    if (condition.isEquality()
        || !body.isConstant(limit)
        || !isWithConstant(inner, less ? minimum : maximum)
        || left(inner) != left(test)
        || !(limit == right(test) || isNextConstant(condition.inverse(), right(test), limit))) {
      return NONE;
    }
    Condition order = (less ? Condition.ULE : Condition.UGE).withSign(condition.isSigned());
    return IntegerMath.compare(
            order, body.type(limit).bits(), body.immediate(limit), constantOf(inner))
        ? out.binary(less ? maximum : minimum, inner, limit)
        : NONE;
  }

  /** {@code x condition y ? x : other}. */
  private int chooseBetween(Condition condition, int x, int y, int other) {
    if (condition.isEquality()) {
      return other != y ? NONE : condition == Condition.EQ ? y : x;
    }
    boolean less = condition.holdsFor(Condition.LESS);
    if (other == y || isNextConstant(condition, y, other)) {
      Op minimum = condition.isSigned() ? Op.SMIN : Op.UMIN;
      Op maximum = condition.isSigned() ? Op.SMAX : Op.UMAX;
      return out.binary(less ? minimum : maximum, x, other);
    }
    boolean testsSign =
        body.isConstant(y, 0) || (condition == Condition.SGT && body.isConstant(y, -1));
    return condition.isSigned() && !less && testsSign && negated(other) == x
        ? out.unary(Op.ABS, x)
        : NONE;
  }

  /** Whether the comparison with y is the one with {@code other}, but for equality. */
  private boolean isNextConstant(Condition condition, int y, int other) {
    if (!body.isConstant(y) || !body.isConstant(other)) {
      return false;
    }
    boolean below = condition.holdsFor(Condition.LESS) != condition.holdsFor(Condition.EQUAL);
    Condition order = (below ? Condition.ULT : Condition.UGT).withSign(condition.isSigned());
    return body.isConstant(other, body.immediate(y) + (below ? -1 : 1))
        && IntegerMath.compare(
            order, body.type(y).bits(), body.immediate(other), body.immediate(y));
  }
}
