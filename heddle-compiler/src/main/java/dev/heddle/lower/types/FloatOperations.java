package dev.heddle.lower.types;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Floats;
import dev.heddle.rewrite.Values;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;

/** Float operations that the target lacks, mostly on half and bfloat. Each rounds only once. */
final class FloatOperations {
  private final Builder b;
  private final Body body;
  private final Target target;

  FloatOperations(Builder b, Target target) {
    this.b = b;
    this.target = target;
    body = b.body();
  }

  /** Whether the expansion of an operation works on both lanes of a register at once. */
  static boolean expandsPacked(Op op, Type type, Target target) {
    return type.bits() == 32 && (isOnSign(op) || isDoneByFma(op, type, target));
  }

  private static boolean isOnSign(Op op) {
    return op == Op.FNEG || op == Op.FABS || op == Op.COPYSIGN;
  }

  private static boolean isDoneByFma(Op op, Type type, Target target) {
    return (op == Op.FADD || op == Op.FSUB || op == Op.FMUL)
        && type.lane() == Type.BFLOAT
        && target.has(Feature.BF16_FMA);
  }

  int expand(int instruction) {
    Op op = body.op(instruction);
    int x = body.operand(instruction, 0);
    Type type = body.type(x);
    if (isOnSign(op)) {
      return Floats.onSignBit(b, op, x, op == Op.COPYSIGN ? body.operand(instruction, 1) : NONE);
    }
    if (type == Type.FP128) {
      throw Floats.noFp128();
    }
    if (isDoneByFma(op, type, target)) {
      return asFma(op, x, body.operand(instruction, 1), body.flags(instruction));
    }
    if (op == Op.FMA) {
      return exactFma(instruction);
    }
    if (type.bits() == 16) {
      return inFloat(instruction);
    }
    if (op == Op.FREM) {
      throw new IllegalStateException("frem was not expanded");
    }
    int y = body.operand(instruction, 1);
    int number = b.binary(op == Op.MINIMUM ? Op.MINNUM : Op.MAXNUM, x, y);
    return body.hasAll(instruction, Flag.NNAN)
        ? number
        : b.select(b.compare(Condition.FUNO, x, y), Floats.nan(b, type), number);
  }

  private int asFma(Op op, int x, int y, int flags) {
    Type type = body.type(x);
    // Without nsz, so that nothing takes the zero for one that may be dropped.
    int kept = flags & Flag.CONTRACT;
    if (op == Op.FMUL) {
      return b.ternary(Op.FMA, x, y, b.constant(type, Floats.signBit(Type.BFLOAT)), kept);
    }
    if (kept != 0 && isFusibleProduct(x)) {
      int addend = op == Op.FADD ? y : b.unary(Op.FNEG, y);
      return b.ternary(Op.FMA, body.operand(x, 0), body.operand(x, 1), addend, kept);
    }
    if (kept != 0 && isFusibleProduct(y)) {
      int factor = op == Op.FADD ? body.operand(y, 0) : b.unary(Op.FNEG, body.operand(y, 0));
      return b.ternary(Op.FMA, factor, body.operand(y, 1), x, kept);
    }
    long one = Floats.powerOfTwoBits(Type.BFLOAT, 0);
    long factor = op == Op.FADD ? one : one | Floats.signBit(Type.BFLOAT);
    return b.ternary(Op.FMA, y, b.constant(type, factor), x, kept);
  }

  /** Whether it is what {@link #asFma} made of a product that allows contraction. */
  private boolean isFusibleProduct(int value) {
    if (!body.is(value, Op.FMA) || !body.hasAll(value, Flag.CONTRACT)) {
      return false;
    }
    int addend = body.operand(value, 2);
    long negativeZero = Floats.signBit(Type.BFLOAT);
    return body.is(addend, Op.BUILD)
        ? body.isConstant(body.operand(addend, 0), negativeZero)
            && body.isConstant(body.operand(addend, 1), negativeZero)
        : body.isConstant(addend, negativeZero);
  }

  /** A float has over twice the digits, so rounding its result again equals rounding once. */
  private int inFloat(int instruction) {
    int[] operands =
        Values.each(
            body.operandCount(instruction), i -> Floats.widen(b, body.operand(instruction, i)));
    if (body.type(body.operand(instruction, 0)) == Type.BFLOAT) {
      body.setFlags(instruction, body.flags(instruction) | Flag.KEEPS_SUBNORMALS);
    }
    if (body.is(instruction, Op.FCMP)) {
      return Values.copy(b, instruction, Type.I1, operands);
    }
    int result = Values.copy(b, instruction, Type.FLOAT, operands);
    return Floats.narrow(b, result, body.type(instruction));
  }

  /** In double the product is exact, and the sum is too wherever a half can tell. */
  private int exactFma(int instruction) {
    int[] wide = Values.each(3, i -> b.cast(Op.FPEXT, body.operand(instruction, i), Type.DOUBLE));
    int product = b.binary(Op.FMUL, wide[0], wide[1]);
    int sum = b.binary(Op.FADD, product, wide[2]);
    if (body.type(instruction) == Type.BFLOAT) {
      // Knuth's two-sum gives the error of that addition exactly.
      int addend = b.binary(Op.FSUB, sum, product);
      int lostProduct = b.binary(Op.FSUB, product, b.binary(Op.FSUB, sum, addend));
      int error = b.binary(Op.FADD, lostProduct, b.binary(Op.FSUB, wide[2], addend));
      sum = Floats.roundToOdd(b, sum, error);
    }
    return Floats.narrow(b, sum, body.type(instruction));
  }
}
