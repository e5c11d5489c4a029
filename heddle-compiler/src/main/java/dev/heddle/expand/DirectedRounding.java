package dev.heddle.expand;

import dev.heddle.diag.CompileError;
import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.rewrite.Values;

/**
 * The intrinsics that name a rounding mode other than to nearest. A GPU has no mode register, so
 * each becomes the instruction that has that mode as a modifier.
 */
final class DirectedRounding {
  private final Builtin call;
  private final Builder b;
  private final String mode;

  private DirectedRounding(Builtin call) {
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
  static int expand(String operation, Builtin call) {
    return call.perLane(lane -> new DirectedRounding(lane).onScalars(operation));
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
      case "fptrunc" -> narrow(call.expect("fF").argument(0));
      case "sitofp" -> fromInteger(true);
      case "uitofp" -> fromInteger(false);
      default -> throw unsupported();
    };
  }

  private int arithmetic(String name, Builtin on) {
    return instruction(name + mode + "." + letter(), Values.each(on.count(), on::argument));
  }

  private Op toIntegral() {
    return mode.equals(".rz") ? Op.FTRUNC : mode.equals(".rm") ? Op.FLOOR : Op.CEIL;
  }

  private int narrow(int value) {
    if (call.type != Type.HALF && call.type != Type.FLOAT) {
      throw unsupported();
    }
    return instruction((call.type == Type.HALF ? "heddle.f2h" : "d2f") + mode, value);
  }

  private int fromInteger(boolean signed) {
    Type register = RegisterTypes.rounded(call.expect("Fn").typeOf(0).bits());
    if (register.bits() > 64) {
      throw unsupported();
    }
    String source = (signed ? "" : "u") + (register == Type.I32 ? "i" : "ll");
    return instruction(
        source + "2" + letter() + mode, b.resize(call.argument(0), register, signed));
  }

  /** How NVVM's names spell the result's type. */
  private String letter() {
    if (call.type != Type.FLOAT && call.type != Type.DOUBLE) {
      throw unsupported();
    }
    return call.type == Type.FLOAT ? "f" : "d";
  }

  private int instruction(String name, int... operands) {
    return Intrinsics.build(b, "llvm.nvvm." + name, call.type, operands);
  }

  private CompileError unsupported() {
    return new CompileError(
        "PTX cannot compute @" + call.fullName() + " with the rounding mode " + call.option());
  }
}
