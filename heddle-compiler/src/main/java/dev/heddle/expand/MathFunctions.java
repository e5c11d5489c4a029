package dev.heddle.expand;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Floats;
import dev.heddle.rewrite.Values;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;
import java.util.function.ToIntFunction;

/**
 * Transcendental intrinsics. They call libdevice, with half and bfloat computed in float, unless
 * PTX has an instruction that is as accurate as the call's flags ask for.
 */
final class MathFunctions {
  private static final float LOG2_E = 1.442_695f;
  private static final float LOG2_10 = 3.321_928f;
  private static final float LN_2 = 0.693_147_2f;
  private static final float LOG10_2 = 0.301_03f;

  /** The largest constant exponent of {@code llvm.powi} that becomes multiplications. */
  private static final int LARGEST_UNROLLED_POWER = 1 << 16;

  private final IrModule module;
  private final Target target;

  MathFunctions(IrModule module, Target target) {
    this.module = module;
    this.target = target;
  }

  int expand(String name, Builtin call) {
    return switch (name) {
      case "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh" ->
          function(name, call.expect("FF"));
      case "exp", "exp10", "log", "log2", "log10" -> function(name, call.expect("FF"));
      case "exp2" -> powerOfTwo(call.expect("FF"));
      case "pow", "atan2" -> function(name, call.expect("FFF"));
      case "powi" -> integerPower(call.expect("FFn"));
      case "sincos" -> both("sin", "cos", call.expect("*F"));
      case "sincospi" -> both("sinpi", "cospi", call.expect("*F"));
      default -> Builtin.UNKNOWN;
    };
  }

  private int both(String first, String second, Builtin call) {
    return call.results(function(first, call), function(second, call));
  }

  private int function(String name, Builtin call) {
    Builder b = call.b;
    Type type = call.typeOf(0);
    int[] operands = Values.each(call.count(), i -> FlushedInputs.ofOperation(b, call.argument(i)));
    return Values.ofLanes(
        b,
        type,
        lane -> {
          int[] arguments =
              Values.each(call.count(), i -> Floats.widen(b, Values.lane(b, operands[i], lane)));
          return Floats.narrow(b, onScalars(name, call, arguments), type.lane());
        });
  }

  private int onScalars(String name, Builtin call, int[] arguments) {
    Builder b = call.b;
    Type type = b.body().type(arguments[0]);
    boolean approximate =
        (call.flags & Flag.AFN) != 0 || b.body().function().hasAny(Attribute.UNSAFE_FP_MATH);
    // libdevice's exp2f is the same instruction.
    if (type == Type.FLOAT && (approximate || name.equals("exp2"))) {
      int result = approximation(name, b, arguments[0]);
      if (result != NONE) {
        return result;
      }
    }
    String symbol = "__nv_" + name + (type == Type.FLOAT ? "f" : "");
    return Expander.call(b, module, symbol, Attribute.NO_READ, type, arguments);
  }

  private int approximation(String name, Builder b, int x) {
    return switch (name) {
      case "sin", "cos" -> instruction(b, name, x);
      case "tan" -> b.binary(Op.FDIV, instruction(b, "sin", x), instruction(b, "cos", x), Flag.AFN);
      case "exp2" -> instruction(b, "ex2", x);
      case "exp" -> instruction(b, "ex2", times(b, x, LOG2_E));
      case "exp10" -> instruction(b, "ex2", times(b, x, LOG2_10));
      case "log2" -> instruction(b, "lg2", x);
      case "log" -> times(b, instruction(b, "lg2", x), LN_2);
      case "log10" -> times(b, instruction(b, "lg2", x), LOG10_2);
      case "tanh" ->
          target.has(Feature.TANH)
              ? Intrinsics.build(b, "llvm.nvvm.tanh.approx.f32", Type.FLOAT, new int[] {x})
              : NONE;
      default -> NONE;
    };
  }

  private static int times(Builder b, int x, float factor) {
    return b.binaryWith(Op.FMUL, x, Float.floatToRawIntBits(factor));
  }

  private static int instruction(Builder b, String name, int x) {
    String flush = b.body().function().hasAny(Attribute.FLUSH_F32) ? ".ftz" : "";
    return Intrinsics.build(
        b, "llvm.nvvm." + name + ".approx" + flush + ".f", Type.FLOAT, new int[] {x});
  }

  private int powerOfTwo(Builtin call) {
    boolean isHalf = call.type.lane() == Type.HALF;
    boolean isNative =
        call.type.lane().bits() == 16
            && target.has(isHalf ? Feature.F16_EX2 : Feature.BF16_ARITHMETIC);
    if (!isNative) {
      return function("exp2", call);
    }
    String name = isHalf ? "llvm.nvvm.ex2.approx" : "llvm.nvvm.ex2.approx.ftz";
    ToIntFunction<Builtin> onRegister =
        part -> Intrinsics.build(part.b, name, part.type, new int[] {part.argument(0)});
    return call.type.lanes() == 2 ? onRegister.applyAsInt(call) : call.perLane(onRegister);
  }

  private int integerPower(Builtin call) {
    Builder b = call.b;
    int exponent = b.resize(call.argument(1), Type.I32, true);
    if (!b.body().isConstant(exponent)
        || Math.abs(b.body().signed(exponent)) > LARGEST_UNROLLED_POWER) {
      return function("powi", call.with(call.argument(0), exponent));
    }
    long power = b.body().signed(exponent);
    int square = Floats.widen(b, call.argument(0));
    int one = Floats.one(b, b.body().type(square));
    int product = NONE;
    for (long left = Math.abs(power); left != 0; left >>= 1) {
      if ((left & 1) != 0) {
        product = product == NONE ? square : b.binary(Op.FMUL, product, square, call.flags);
      }
      square = left > 1 ? b.binary(Op.FMUL, square, square, call.flags) : square;
    }
    int result = power < 0 ? b.binary(Op.FDIV, one, product, call.flags) : product;
    return Floats.narrow(b, power == 0 ? one : result, call.type);
  }
}
