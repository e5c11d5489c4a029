package dev.heddle.expand;

import dev.heddle.diag.CompileError;
import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Floats;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.rewrite.Values;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;

/**
 * The intrinsics that name a rounding mode other than to nearest. A GPU has no mode register, so
 * each becomes the instruction that has that mode as a modifier.
 */
final class DirectedRounding {
  private final Builtin call;
  private final Builder b;
  private final Target target;
  private final String mode;

  private DirectedRounding(Builtin call, Target target) {
    this.target = target;
    this.call = call;
    b = call.b;
    mode =
        switch (call.option()) {
          case "round.towardzero" -> ".rz";
          case "round.downward" -> ".rm";
          case "round.upward" -> ".rp";
          default -> throw unsupported();
        };
  }

  /** A dynamic mode is always to nearest. */
  static boolean isAskedBy(Builtin call) {
    String mode = call.option();
    return mode.startsWith("round.")
        && !mode.equals("round.tonearest")
        && !mode.equals("round.dynamic");
  }

  /** Expands a call of the named operation, such as {@code fadd}. */
  static int expand(String operation, Builtin call, Target target) {
    return call.perLane(lane -> new DirectedRounding(lane, target).onScalars(operation));
  }

  private int onScalars(String operation) {
    return switch (operation) {
      case "fadd" -> arithmetic("add", call.expect("FFF"));
      case "fsub" -> {
        int negated = b.unary(Op.FNEG, call.expect("FFF").argument(1));
        yield arithmetic("add", call.with(call.argument(0), negated));
      }
      case "fmul" -> arithmetic("mul", call.expect("FFF"));
      case "fdiv" -> arithmetic("div", call.expect("FFF"));
      case "fma", "fmuladd" -> arithmetic("fma", call.expect("FFFF"));
      case "sqrt" -> arithmetic("sqrt", call.expect("FF"));
      case "rint", "nearbyint" -> b.unary(toIntegral(), call.expect("FF").argument(0));
      case "fptrunc" -> narrow(FlushedInputs.ofNarrowing(b, call.expect("fF").argument(0)));
      case "sitofp" -> fromInteger(true);
      case "uitofp" -> fromInteger(false);
      default -> throw unsupported();
    };
  }

  /** Rounding twice in one direction equals rounding once, so 16-bit floats go through float. */
  private int arithmetic(String name, Builtin on) {
    int[] operands =
        Values.each(on.count(), i -> Floats.widen(b, FlushedInputs.ofOperation(b, on.argument(i))));
    boolean flushes = call.type == Type.FLOAT && b.body().function().hasAny(Attribute.FLUSH_F32);
    String suffix = (flushes ? ".ftz." : ".") + letter();
    return narrow(instruction(name + mode + suffix, working(), operands));
  }

  private Op toIntegral() {
    return mode.equals(".rz") ? Op.FTRUNC : mode.equals(".rm") ? Op.FLOOR : Op.CEIL;
  }

  private int narrow(int value) {
    Type from = b.body().type(value);
    if (from == call.type) {
      return value;
    }
    call.require(from.bits() > call.type.bits());
    if (call.type == Type.HALF || (call.type == Type.BFLOAT && target.has(Feature.BF16_CONVERT))) {
      return instruction("heddle.narrow" + mode, call.type, value);
    }
    int single = from == Type.DOUBLE ? instruction("d2f" + mode, Type.FLOAT, value) : value;
    return call.type == Type.FLOAT ? single : upperHalf(single);
  }

  /** A bfloat is the upper half of a float, which the lower half may carry into. */
  private int upperHalf(int single) {
    int bits = Bits.of(b, single);
    int carry =
        b.select(
            Bits.isNegative(b, bits),
            b.i32(mode.equals(".rm") ? 0xFFFF : 0),
            b.i32(mode.equals(".rp") ? 0xFFFF : 0));
    int rounded =
        b.select(Floats.isNan(b, single), b.i32(0x7FFF_0000), b.binary(Op.ADD, bits, carry));
    return b.reinterpret(Bits.field(b, rounded, 16, Type.I16), Type.BFLOAT);
  }

  private int fromInteger(boolean signed) {
    Type register = RegisterTypes.rounded(call.expect("Fn").typeOf(0).bits());
    if (register.bits() > 64) {
      throw unsupported();
    }
    String source = (signed ? "" : "u") + (register == Type.I32 ? "i" : "ll");
    int whole = b.resize(call.argument(0), register, signed);
    return narrow(instruction(source + "2" + letter() + mode, working(), whole));
  }

  private Type working() {
    return call.type == Type.DOUBLE ? Type.DOUBLE : Type.FLOAT;
  }

  /** How NVVM's names spell the working type. */
  private String letter() {
    return call.type == Type.DOUBLE ? "d" : "f";
  }

  private int instruction(String name, Type result, int... operands) {
    return Intrinsics.build(b, "llvm.nvvm." + name, result, operands);
  }

  private CompileError unsupported() {
    return new CompileError(
        "PTX cannot compute @" + call.fullName() + " with the rounding mode " + call.option());
  }
}
