package dev.heddle.expand;

import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Floats;
import dev.heddle.rewrite.RegisterTypes;
import org.jspecify.annotations.Nullable;

/** The float intrinsics that have an exact result, and so need no library. */
final class FloatBuiltins {
  /** The bits of {@code llvm.is.fpclass}'s mask by rising magnitude: +0 to NaN, then -0 to NaN. */
  private static final int[] CLASS_BITS = {6, 7, 8, 9, 0, 1, 5, 4, 3, 2, 0, 1};

  private static final int CLASSES_PER_SIGN = 6;

  private FloatBuiltins() {}

  static int expand(String name, Builtin call) {
    Builder b = call.b;
    return switch (name) {
      case "round" -> round(b, call.expect("FF").argument(0));
      case "lround", "llround" ->
          b.cast(Op.FPTOSI, round(b, call.expect("iF").argument(0)), call.type);
      case "lrint", "llrint" ->
          b.cast(Op.FPTOSI, b.unary(Op.ROUND_EVEN, call.expect("iF").argument(0)), call.type);
      case "fptosi.sat" -> call.expect("iF").perLane(lane -> saturate(lane, true));
      case "fptoui.sat" -> call.expect("iF").perLane(lane -> saturate(lane, false));
      case "is.fpclass" -> isInClasses(call.expect("bFc"));
      case "ldexp" -> call.expect("FFi").perLane(FloatBuiltins::scale);
      case "frexp" -> call.expect("*F").perLane(FloatBuiltins::splitExponent);
      case "modf" -> splitFraction(call.expect("*F"));
      case "canonicalize" -> canonicalize(call.expect("FF"));
      case "arithmetic.fence" -> b.unary(Op.FREEZE, call.expect("FF").argument(0));
      case "convert.to.fp16" -> toHalfBits(call.expect("nF"));
      case "convert.from.fp16" -> fromHalfBits(call.expect("Fn"));
      default -> Builtin.UNKNOWN;
    };
  }

  /** The number just below a half carries every tie, and nothing less, to the next integer. */
  private static int round(Builder b, int value) {
    int x = Floats.widen(b, value);
    Type type = b.body().type(x);
    int almostHalf = b.constant(type, Floats.powerOfTwoBits(type.lane(), -1) - 1);
    int sum = b.binary(Op.FADD, x, b.binary(Op.COPYSIGN, almostHalf, x));
    return Floats.narrow(b, b.unary(Op.FTRUNC, sum), b.body().type(value));
  }

  /** {@code cvt} saturates, but takes NaN to 0 only from a float to 32 bits. */
  private static int saturate(Builtin call, boolean signed) {
    Builder b = call.b;
    int x = Floats.widen(b, call.argument(0));
    if (call.type.bits() > 64 || b.body().isConstant(x)) {
      return saturateByComparing(call, x, signed);
    }
    Type register = RegisterTypes.rounded(call.type.bits());
    boolean single = b.body().type(x) == Type.FLOAT;
    String name =
        (single ? "llvm.nvvm.f2" : "llvm.nvvm.d2")
            .concat(signed ? "" : "u")
            .concat(register == Type.I32 ? "i.rz" : "ll.rz");
    int result = Intrinsics.build(b, name, register, new int[] {x});
    if (!single || register != Type.I32) {
      result = b.select(Floats.isNan(b, x), b.constant(register, 0), result);
    }
    if (register != call.type) {
      long largest = call.type.mask() >>> (signed ? 1 : 0);
      result =
          signed ? clamp(b, result, ~largest, largest) : b.binaryWith(Op.UMIN, result, largest);
    }
    return b.resize(result, call.type, false);
  }

  private static int saturateByComparing(Builtin call, int x, boolean signed) {
    Builder b = call.b;
    Type from = b.body().type(x);
    int digits = call.type.lane().bits() - (signed ? 1 : 0);
    long limit = Floats.powerOfTwoBits(from.lane(), Math.min(digits, Floats.bias(from.lane()) + 1));
    int largest = Bits.lowOnes(b, call.type, digits);
    int zero = b.constant(call.type, 0);
    int result = b.cast(signed ? Op.FPTOSI : Op.FPTOUI, x, call.type);
    result = b.select(b.compareWith(Condition.FOGE, x, limit), largest, result);
    if (!signed) {
      return b.select(b.compareWith(Condition.FULT, x, 0), zero, result);
    }
    int isLowest = b.compareWith(Condition.FOLE, x, limit | Floats.signBit(from.lane()));
    return b.select(Floats.isNan(b, x), zero, b.select(isLowest, b.not(largest), result));
  }

  /** C's isnan, isinf and isfinite are each one comparison of the magnitude with infinity. */
  private static @Nullable Condition againstInfinity(int magnitudes) {
    return switch (magnitudes) {
      case 0b110_000 -> Condition.FUNO;
      case 0b001_111 -> Condition.FORD;
      case 0b001_000 -> Condition.FOEQ;
      case 0b110_111 -> Condition.FUNE;
      case 0b000_111 -> Condition.FONE;
      case 0b111_000 -> Condition.FUEQ;
      default -> null;
    };
  }

  /** Each class is a range of bit patterns, so a run of classes is one comparison. */
  private static int isInClasses(Builtin call) {
    Builder b = call.b;
    Type type = call.typeOf(0).lane();
    int wanted = 0;
    for (int i = 0; i < CLASS_BITS.length; i++) {
      wanted |= (int) (call.constant(1) >> CLASS_BITS[i] & 1) << i;
    }
    int positive = wanted & ((1 << CLASSES_PER_SIGN) - 1);
    Condition test = wanted >> CLASSES_PER_SIGN == positive ? againstInfinity(positive) : null;
    if (test != null && (type == Type.FLOAT || type == Type.DOUBLE)) {
      return b.compareWith(test, b.unary(Op.FABS, call.argument(0)), Floats.infinityBits(type));
    }
    int bits = Bits.of(b, call.argument(0));
    if (wanted >> CLASSES_PER_SIGN == positive) {
      wanted = positive;
      bits = b.binaryWith(Op.AND, bits, Floats.signBit(type) - 1);
    }
    int result = b.constant(call.type, 0);
    while (wanted != 0) {
      int first = Integer.numberOfTrailingZeros(wanted);
      int end = first + Integer.numberOfTrailingZeros(~(wanted >> first));
      long start = classStart(type, first);
      long span = classStart(type, end) - 1 - start;
      result =
          b.binary(
              Op.OR, result, b.compareWith(Condition.ULE, b.binaryWith(Op.SUB, bits, start), span));
      wanted &= -1 << end;
    }
    return result;
  }

  private static long classStart(Type type, int index) {
    long infinity = Floats.infinityBits(type);
    long normal = 1L << type.fractionBits();
    long[] starts = {0, 1, normal, infinity, infinity + 1, infinity + normal / 2};
    return starts[index % CLASSES_PER_SIGN] + index / CLASSES_PER_SIGN * Floats.signBit(type);
  }

  /**
   * Up to three multiplications by powers of two. The first two stop short of the subnormal range
   * unless the result is 0 anyway, so that only the last one rounds.
   */
  private static int scale(Builtin call) {
    Builder b = call.b;
    int x = Floats.widen(b, call.argument(0));
    Type type = b.body().type(x);
    int highest = Floats.bias(type);
    int lowest = 1 - highest;
    int stepDown = lowest + type.fractionBits() + 1;
    int asked = b.resize(call.argument(1), RegisterTypes.rounded(call.typeOf(1).bits()), true);
    int left = b.resize(clamp(b, asked, 2L * stepDown + lowest, 3L * highest), Type.I32, true);
    for (int i = 0; i < 2; i++) {
      int down = b.select(b.compareWith(Condition.SLT, left, lowest), b.i32(stepDown), b.i32(0));
      int step = b.select(b.compareWith(Condition.SGT, left, highest), b.i32(highest), down);
      x = b.binary(Op.FMUL, x, Floats.powerOfTwo(b, type, step));
      left = b.binary(Op.SUB, left, step);
    }
    return Floats.narrow(b, b.binary(Op.FMUL, x, Floats.powerOfTwo(b, type, left)), call.type);
  }

  private static int clamp(Builder b, int value, long lowest, long highest) {
    return b.binaryWith(Op.SMIN, b.binaryWith(Op.SMAX, value, lowest), highest);
  }

  /** Zero, infinity and NaN are their own fraction, with the exponent 0. */
  private static int splitExponent(Builtin call) {
    call.require(call.type.count() == 2 && call.type.element(1).isInteger());
    Builder b = call.b;
    int x = Floats.widen(b, call.argument(0));
    Type type = b.body().type(x);
    int fractionBits = type.fractionBits();
    int magnitude = b.unary(Op.FABS, x);
    int isTiny = b.compareWith(Condition.FOLT, magnitude, 1L << fractionBits);
    int boost = b.select(isTiny, b.i32(fractionBits), b.i32(0));
    int normal = Bits.of(b, b.binary(Op.FMUL, x, Floats.powerOfTwo(b, type, boost)));
    long infinity = Floats.infinityBits(type);
    int biased = Bits.field(b, b.binaryWith(Op.AND, normal, infinity), fractionBits, Type.I32);
    int exponent = b.binary(Op.SUB, b.binaryWith(Op.SUB, biased, Floats.bias(type) - 1), boost);
    int fraction =
        b.binaryWith(
            Op.OR, b.binaryWith(Op.AND, normal, ~infinity), Floats.powerOfTwoBits(type, -1));
    int isOrdinary =
        b.binary(
            Op.AND,
            b.compareWith(Condition.FONE, x, 0),
            b.compareWith(Condition.FOLT, magnitude, infinity));
    return call.results(
        Floats.narrow(b, b.select(isOrdinary, b.reinterpret(fraction, type), x), call.typeOf(0)),
        b.resize(b.select(isOrdinary, exponent, b.i32(0)), call.type.element(1), true));
  }

  private static int splitFraction(Builtin call) {
    Builder b = call.b;
    int x = call.argument(0);
    int whole = b.unary(Op.FTRUNC, x);
    int isWhole = b.compare(Condition.FOEQ, x, whole);
    int fraction = b.select(isWhole, b.constant(call.typeOf(0), 0), b.binary(Op.FSUB, x, whole));
    return call.results(b.binary(Op.COPYSIGN, fraction, x), whole);
  }

  /** An fma, because a multiplication by 1 would be folded away. */
  private static int canonicalize(Builtin call) {
    Builder b = call.b;
    int x = Floats.widen(b, call.argument(0));
    Type type = b.body().type(x);
    int negativeZero = b.constant(type, Floats.signBit(type.lane()));
    return Floats.narrow(b, b.ternary(Op.FMA, x, Floats.one(b, type), negativeZero, 0), call.type);
  }

  private static int toHalfBits(Builtin call) {
    call.require(call.type == Type.I16 && isSingleOrDouble(call.typeOf(0)));
    return Bits.of(call.b, call.b.cast(Op.FPTRUNC, call.argument(0), Type.HALF));
  }

  private static int fromHalfBits(Builtin call) {
    call.require(call.typeOf(0) == Type.I16 && isSingleOrDouble(call.type));
    return call.b.cast(Op.FPEXT, call.b.reinterpret(call.argument(0), Type.HALF), call.type);
  }

  private static boolean isSingleOrDouble(Type type) {
    return type == Type.FLOAT || type == Type.DOUBLE;
  }
}
