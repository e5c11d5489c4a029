package dev.heddle.expand;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Floats;

/**
 * Flushes the subnormal float operands of a function whose results must keep their subnormals, for
 * which {@code .ftz} does too much. The function is then an ordinary one. Where {@code .ftz} does
 * apply, the conversions to 16 bits that ignore it get a flushed operand too.
 */
final class FlushedInputs {
  private FlushedInputs() {}

  static void run(Body body) {
    Function function = body.function();
    if (!function.hasAny(Attribute.FLUSH_F32_INPUTS)) {
      flushNarrowings(body);
      return;
    }
    Builder b = new FoldingBuilder(body);
    for (int user = body.valueCount() - 1; user > NONE; user--) {
      for (int i = takesNumbers(body.op(user)) ? body.operandCount(user) - 1 : -1; i >= 0; i--) {
        b.before(user);
        body.setOperand(user, i, ofOperation(b, body.operand(user, i)));
      }
    }
    int modes = Attribute.FLUSH_F32 | Attribute.FLUSH_F32_INPUTS | Attribute.FLUSH_TO_POSITIVE;
    function.setAttributes(function.attributes() & ~modes);
  }

  /** The operand for an operation that has {@code .ftz} where the function does. */
  static int ofOperation(Builder b, int x) {
    Body body = b.body();
    return body.type(x).lane() == Type.FLOAT && body.function().hasAny(Attribute.FLUSH_F32_INPUTS)
        ? flush(b, x)
        : x;
  }

  /** The operand for a conversion that never flushes. */
  static int ofNarrowing(Builder b, int x) {
    Body body = b.body();
    Type type = body.type(x);
    boolean multiplies =
        type.lane() == Type.FLOAT
            && body.function().hasAny(Attribute.FLUSH_F32)
            && !isResult(body, x);
    return ofOperation(b, multiplies ? b.binary(Op.FMUL, x, Floats.one(b, type)) : x);
  }

  /** A subnormal float rounds to a zero half anyway, but a bfloat has the same range. */
  private static void flushNarrowings(Body body) {
    if (!body.function().hasAny(Attribute.FLUSH_F32) || !body.mayContain(Op.FPTRUNC)) {
      return;
    }
    Builder b = new FoldingBuilder(body);
    for (int user = body.valueCount() - 1; user > NONE; user--) {
      if (body.is(user, Op.FPTRUNC) && body.type(user).lane() == Type.BFLOAT) {
        b.before(user);
        body.setOperand(user, 0, ofNarrowing(b, body.operand(user, 0)));
      }
    }
  }

  /** Whether a float comes from an instruction with {@code .ftz}. */
  private static boolean isResult(Body body, int x) {
    return !body.is(x, Op.FPEXT) && takesNumbers(body.op(x));
  }

  private static boolean takesNumbers(Op op) {
    return switch (op) {
      case FNEG, FABS, COPYSIGN -> false;
      case FCMP, FPEXT, FPTRUNC -> true;
      default -> op.isFloatArithmetic();
    };
  }

  private static int flush(Builder b, int x) {
    int bits = Bits.of(b, x);
    long sign = Floats.signBit(Type.FLOAT);
    int belowMagnitude = b.binaryWith(Op.ADD, b.binaryWith(Op.AND, bits, ~sign), -1);
    int isSubnormal =
        b.compareWith(Condition.ULT, belowMagnitude, (1L << Type.FLOAT.fractionBits()) - 1);
    boolean positive = b.body().function().hasAny(Attribute.FLUSH_TO_POSITIVE);
    int zero = b.binaryWith(Op.AND, bits, positive ? 0 : sign);
    return b.reinterpret(b.select(isSubnormal, zero, bits), b.body().type(x));
  }
}
