package dev.heddle.lower.types;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Floats;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;

/** Conversions to and from floats that {@code cvt} lacks. Each rounds only once. */
final class Conversions {
  private final Builder b;
  private final Body body;
  private final Target target;

  Conversions(Builder b, Target target) {
    this.b = b;
    this.target = target;
    body = b.body();
  }

  /** Whether one instruction converts between the types. Only such vectors are left. */
  boolean isNative(Type from, Type to) {
    if (from.isVector()) {
      return true;
    }
    if (!RegisterTypes.isNativeWidth(from.bits()) || !RegisterTypes.isNativeWidth(to.bits())) {
      return false;
    }
    if (from == Type.BFLOAT) {
      return target.has(to == Type.FLOAT ? Feature.BF16_TO_F32 : Feature.BF16_CONVERT);
    }
    return to != Type.BFLOAT
        || target.has(from == Type.FLOAT ? Feature.BF16_FROM_F32 : Feature.BF16_CONVERT);
  }

  int expand(Op op, int value, Type to) {
    if (to == Type.FP128 || body.type(value) == Type.FP128) {
      throw Floats.noFp128();
    }
    return switch (op) {
      case FPEXT -> fromBfloat(value, to);
      case FPTRUNC -> toBfloat(value);
      case FPTOUI, FPTOSI -> toInteger(op, value, to);
      default -> fromInteger(op, value, to);
    };
  }

  private int fromBfloat(int value, Type to) {
    if (to == Type.DOUBLE) {
      return b.cast(Op.FPEXT, bfloatAsFloat(value), to, Flag.KEEPS_SUBNORMALS);
    }
    return bfloatAsFloat(value);
  }

  /** A bfloat is the upper half of a float. */
  private int bfloatAsFloat(int value) {
    int bits = b.binaryWith(Op.SHL, b.resize(Bits.of(b, value), Type.I32, false), 16);
    return b.reinterpret(bits, Type.FLOAT);
  }

  private int toBfloat(int value) {
    int single = value;
    if (body.type(value) == Type.DOUBLE) {
      int nearest = b.cast(Op.FPTRUNC, value, Type.FLOAT, Flag.KEEPS_SUBNORMALS);
      int back = b.cast(Op.FPEXT, nearest, Type.DOUBLE, Flag.KEEPS_SUBNORMALS);
      int error = b.binary(Op.FSUB, value, back);
      single = Floats.roundToOdd(b, nearest, error);
    }
    if (isNative(Type.FLOAT, Type.BFLOAT)) {
      return b.cast(Op.FPTRUNC, single, Type.BFLOAT);
    }
    int bits = Bits.of(b, single);
    int odd = b.binaryWith(Op.AND, b.binaryWith(Op.LSHR, bits, 16), 1);
    int rounded = b.binaryWith(Op.ADD, b.binary(Op.ADD, bits, odd), 0x7FFF);
    int result = b.select(Floats.isNan(b, single), b.i32(0x7FFF_0000), rounded);
    return b.reinterpret(Bits.field(b, result, 16, Type.I16), Type.BFLOAT);
  }

  private int toInteger(Op op, int value, Type to) {
    if (to.bits() > 64) {
      return toWideInteger(op, Floats.widen(b, value), to);
    }
    if (RegisterTypes.isNativeWidth(to.bits())) {
      return b.cast(op, Floats.widen(b, value), to);
    }
    return b.resize(b.cast(op, value, RegisterTypes.rounded(to.bits())), to, false);
  }

  /** A number too large for 64 bits is its significand, shifted up. */
  private int toWideInteger(Op op, int value, Type to) {
    Type type = body.type(value);
    int fractionBits = type.fractionBits();
    int magnitude = b.unary(Op.FABS, value);
    int bits = Bits.of(b, magnitude);
    int fraction = b.binaryWith(Op.AND, bits, (1L << fractionBits) - 1);
    int significand = b.resize(b.binaryWith(Op.OR, fraction, 1L << fractionBits), Type.I64, false);
    int exponent = Bits.field(b, bits, fractionBits, Type.I32);
    int shift = b.binaryWith(Op.SUB, exponent, Floats.bias(type) + fractionBits);
    int isLarge = b.compareWith(Condition.SGT, shift, 0);
    int digits = b.select(isLarge, significand, b.cast(Op.FPTOUI, magnitude, Type.I64));
    int distance = b.resize(b.binaryWith(Op.SMAX, shift, 0), to, false);
    int result = b.binary(Op.SHL, b.resize(digits, to, false), distance);
    return op == Op.FPTOUI
        ? result
        : Bits.negateIf(b, Bits.isNegative(b, Bits.of(b, value)), result);
  }

  private int fromInteger(Op op, int value, Type to) {
    int bits = body.type(value).bits();
    boolean signed = op == Op.SITOFP;
    if (bits == 1) {
      long one = Floats.powerOfTwoBits(to, 0) | (signed ? Floats.signBit(to) : 0);
      return b.select(value, b.constant(to, one), b.constant(to, 0));
    }
    int wide = b.resize(value, RegisterTypes.rounded(bits), signed);
    if (isNative(body.type(wide), to)) {
      return b.cast(op, wide, to);
    }
    Type working = to == Type.DOUBLE ? to : Type.FLOAT;
    if (bits <= working.fractionBits() + 1) {
      return Floats.narrow(b, b.cast(op, wide, working), to);
    }
    int magnitude = fromMagnitude(signed ? b.unary(Op.ABS, wide) : wide, working, working != to);
    int result =
        signed
            ? b.select(Bits.isNegative(b, wide), b.unary(Op.FNEG, magnitude), magnitude)
            : magnitude;
    return Floats.narrow(b, result, to);
  }

  /**
   * Converts the leading bits, with the lowest of them set if any bit below is, and scales the
   * result. If another rounding follows, they are so few that this one is exact.
   */
  private int fromMagnitude(int value, Type to, boolean roundsAgain) {
    Type type = body.type(value);
    Type leadingType = to == Type.DOUBLE ? Type.I64 : Type.I32;
    int kept = roundsAgain ? to.fractionBits() + 1 : leadingType.bits();
    int dropped = type.bits() - kept;
    int zeros = b.unary(Op.CTLZ, b.binaryWith(Op.OR, value, 1));
    int normal = b.binary(Op.SHL, value, zeros);
    int rest = b.binary(Op.AND, normal, Bits.lowOnes(b, type, dropped));
    int sticky = b.resize(b.compareWith(Condition.NE, rest, 0), leadingType, false);
    int leading = b.binary(Op.OR, Bits.field(b, normal, dropped, leadingType), sticky);
    int exponent = b.binary(Op.SUB, b.i32(dropped), b.resize(zeros, Type.I32, false));
    int scale = Floats.powerOfTwo(b, to, b.binaryWith(Op.SMIN, exponent, Floats.bias(to)));
    return b.binary(Op.FMUL, b.cast(Op.UITOFP, leading, to), scale);
  }
}
