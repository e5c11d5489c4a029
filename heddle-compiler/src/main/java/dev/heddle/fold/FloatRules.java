package dev.heddle.fold;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/**
 * Rules for float arithmetic, comparisons and conversions. A NaN result, and a subnormal float in a
 * function that flushes them, are left for the GPU to compute.
 */
final class FloatRules extends Rules {
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  private final boolean flushes;

  FloatRules(Builder out) {
    super(out);
    flushes = body.function().hasAny(Attribute.FLUSH_F32);
  }

  int simplify(Op op, int value) {
    Type type = body.type(value);
    if (!type.isFloat() || type.bits() > 64) {
      return NONE;
    }
    if (op == Op.FNEG || op == Op.FABS || op == Op.COPYSIGN) {
      return sign(op, value, left(value));
    }
    if (op.isCommutative() || op == Op.FMA) {
      moveConstantRight(value);
    }
    int a = left(value);
    int b = op.arity() > 1 ? right(value) : a;
    int c = op.arity() > 2 ? body.operand(value, 2) : a;
    if (isKnown(a) && isKnown(b) && isKnown(c)) {
      return number(type, FloatMath.evaluate(op, type, valueOf(a), valueOf(b), valueOf(c)));
    }
    if (op.arity() == 2 && isKnown(b)) {
      return withConstant(op, value, a, valueOf(b));
    }
    return body.isLowered() ? NONE : withNegation(op, value, a, b);
  }

  int compare(int value) {
    Condition condition = body.condition(value);
    if (condition == Condition.FFALSE || condition == Condition.FTRUE) {
      return out.constant(body.type(value), condition == Condition.FTRUE ? 1 : 0);
    }
    if (moveConstantRight(value)) {
      condition = condition.swapped();
      body.setImmediate(value, condition.code());
    }
    int a = left(value);
    int b = right(value);
    if (isKnown(b) && (isKnown(a) || Double.isNaN(valueOf(b)))) {
      double x = isKnown(a) ? valueOf(a) : Double.NaN;
      double y = valueOf(b);
      int equalOrNot = x == y ? Condition.EQUAL : Condition.UNORDERED;
      return body.bool(
          condition.holdsFor(x < y ? Condition.LESS : x > y ? Condition.GREATER : equalOrNot));
    }
    boolean onlyNanDiffers = condition == Condition.FUGT || condition == Condition.FOLE;
    if (onlyNanDiffers && isKnown(b) && valueOf(b) == Double.POSITIVE_INFINITY) {
      int x = body.is(a, Op.FABS) && !body.isLowered() ? left(a) : a;
      return out.compare(condition == Condition.FUGT ? Condition.FUNO : Condition.FORD, x, x);
    }
    if (body.is(a, Op.FPEXT) && asFloat(a) != NONE && asFloat(b) != NONE) {
      return out.compare(condition, asFloat(a), asFloat(b), body.flags(value));
    }
    return NONE;
  }

  /** A cast from or to a scalar float. */
  int convert(Op op, int value, int a) {
    Type to = body.type(value);
    if (to.bits() > 64) {
      return NONE;
    }
    return switch (op) {
      case FPEXT -> isKnown(a) ? number(to, valueOf(a)) : NONE;
      case FPTRUNC -> isKnown(a) ? number(to, valueOf(a)) : narrow(a, to);
      case FPTOSI, FPTOUI -> isKnown(a) ? toInteger(op == Op.FPTOSI, to, valueOf(a)) : NONE;
      default -> fromInteger(op == Op.SITOFP, a, to);
    };
  }

  /** A value that is out of range is left for the GPU, which saturates. */
  private int toInteger(boolean signed, Type to, double number) {
    double limit = Math.scalb(1.0, Math.min(to.bits() - (signed ? 1 : 0), 63));
    boolean fits = number < limit && number > (signed ? -limit : -1);
    return fits ? body.constant(to, (long) number) : NONE;
  }

  private int fromInteger(boolean signed, int a, Type to) {
    if (body.isConstant(a)) {
      long number = signed ? body.signed(a) : body.immediate(a);
      boolean exact = number <= EXACT_IN_DOUBLE && number >= (signed ? -EXACT_IN_DOUBLE : 0);
      return exact ? number(to, (double) number) : NONE;
    }
    boolean widened = body.is(a, Op.ZEXT) || (signed && body.is(a, Op.SEXT));
    if (widened && body.type(left(a)) == Type.I32 && !body.isLowered()) {
      return out.cast(body.is(a, Op.SEXT) ? Op.SITOFP : Op.UITOFP, left(a), to);
    }
    return NONE;
  }

  /** C's {@code (float) (x * 0.5)} needs no double. */
  private int narrow(int a, Type to) {
    Op op = body.op(a);
    if (op == Op.FPEXT && body.type(left(a)) == to && !(flushes && to == Type.FLOAT)) {
      return left(a);
    }
    boolean roundsAlike = op == Op.FADD || op == Op.FSUB || op == Op.FMUL;
    if (to == Type.FLOAT && roundsAlike && asFloat(left(a)) != NONE && asFloat(right(a)) != NONE) {
      return out.binary(op, asFloat(left(a)), asFloat(right(a)), body.flags(a) & ~Flag.NINF);
    }
    return NONE;
  }

  /** The float that a double is exactly, or none. */
  private int asFloat(int value) {
    if (body.type(value) != Type.DOUBLE) {
      return NONE;
    }
    if (body.is(value, Op.FPEXT)) {
      return body.type(left(value)) == Type.FLOAT ? left(value) : NONE;
    }
    boolean exact = isKnown(value) && (float) valueOf(value) == valueOf(value);
    return exact ? number(Type.FLOAT, valueOf(value)) : NONE;
  }

  private int sign(Op op, int value, int a) {
    long signBit = KnownBits.signBit(body.type(value));
    if (op == Op.COPYSIGN) {
      if (!body.isConstant(right(value)) || (body.isLowered() && body.type(value).bits() < 32)) {
        return NONE;
      }
      int size = out.unary(Op.FABS, a);
      return (constantOf(value) & signBit) == 0 ? size : out.unary(Op.FNEG, size);
    }
    if (body.isConstant(a)) {
      long bits = body.immediate(a);
      return constantLike(value, op == Op.FNEG ? bits ^ signBit : bits & ~signBit);
    }
    if (body.is(a, Op.FNEG)) {
      return op == Op.FNEG ? left(a) : out.unary(Op.FABS, left(a), body.flags(value));
    }
    return op == Op.FABS && body.is(a, Op.FABS) ? a : NONE;
  }

  private int withConstant(Op op, int value, int a, double constant) {
    Type type = body.type(value);
    if (op == Op.FDIV) {
      return divideByConstant(value, a, constant);
    }
    // Multiplying by 1 flushes and quiets, which lowering may rely on.
    if (body.isLowered() || (flushes && type == Type.FLOAT)) {
      return NONE;
    }
    if (constant == 0 && (op == Op.FADD || op == Op.FSUB)) {
      boolean addsNegativeZero = (Math.copySign(1, constant) < 0) == (op == Op.FADD);
      return addsNegativeZero || body.hasAll(value, Flag.NSZ) ? a : NONE;
    }
    if (op == Op.FMUL && Math.abs(constant) == 1) {
      return constant == 1 ? a : out.unary(Op.FNEG, a, body.flags(value));
    }
    if (op == Op.FMUL && constant == 0 && body.hasAll(value, Flag.NNAN | Flag.NSZ)) {
      return right(value);
    }
    int loose = Flag.REASSOC | Flag.NSZ;
    boolean regroups =
        (op == Op.FMUL || op == Op.FADD) && body.hasAll(value, loose) && body.hasAll(a, loose);
    if (regroups && isWithConstant(a, op)) {
      int merged = normalNumber(type, FloatMath.evaluate(op, type, valueOf(right(a)), constant, 0));
      return merged == NONE
          ? NONE
          : out.binary(op, left(a), merged, body.flags(value) & body.flags(a));
    }
    return NONE;
  }

  private int divideByConstant(int value, int a, double divisor) {
    boolean powerOfTwo = Math.abs(divisor) == Math.scalb(1.0, Math.getExponent(divisor));
    int inverse = normalNumber(body.type(value), 1 / divisor);
    boolean allowed = inverse != NONE && (powerOfTwo || body.hasAll(value, Flag.ARCP));
    return allowed ? out.binary(Op.FMUL, a, inverse, body.flags(value)) : NONE;
  }

  private int withNegation(Op op, int value, int a, int b) {
    int flags = body.flags(value);
    if (op == Op.FSUB && body.isConstant(a, KnownBits.signBit(body.type(a)))) {
      return out.unary(Op.FNEG, b, flags);
    }
    if ((op == Op.FADD || op == Op.FSUB) && body.is(b, Op.FNEG)) {
      return out.binary(op == Op.FADD ? Op.FSUB : Op.FADD, a, left(b), flags);
    }
    if (op == Op.FADD && body.is(a, Op.FNEG)) {
      return out.binary(Op.FSUB, b, left(a), flags);
    }
    if (op == Op.FMUL && body.is(a, Op.FNEG) && body.is(b, Op.FNEG)) {
      return out.binary(op, left(a), left(b), flags);
    }
    return NONE;
  }

  private boolean isKnown(int value) {
    return body.isConstant(value) && !isFlushed(body.type(value), valueOf(value));
  }

  private boolean isFlushed(Type type, double number) {
    return flushes
        && (type == Type.FLOAT || type == Type.BFLOAT)
        && FloatMath.isSubnormalFloat(number);
  }

  private double valueOf(int constant) {
    return FloatMath.value(body.type(constant), body.immediate(constant));
  }

  private int number(Type type, double number) {
    boolean unsure = Double.isNaN(number) || isFlushed(type, number);
    return unsure ? NONE : body.constant(type, FloatMath.bits(type, number));
  }

  /** A float or double constant, if it is far from both zero and infinity. */
  private int normalNumber(Type type, double number) {
    int limit = type == Type.DOUBLE ? Double.MAX_EXPONENT : Float.MAX_EXPONENT;
    boolean normal = type.bits() >= 32 && Math.abs(Math.getExponent(number)) < limit;
    return normal ? number(type, number) : NONE;
  }
}
