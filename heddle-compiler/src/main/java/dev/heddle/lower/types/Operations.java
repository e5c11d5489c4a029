package dev.heddle.lower.types;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.rewrite.Rewriter;
import dev.heddle.target.Target;

/** Replaces each operation that the target lacks by simpler ones, which may need replacing too. */
public final class Operations extends Rewriter {
  private final RegisterTypes registers;
  private final IntegerOperations integers;
  private final FloatOperations floats;
  private final Conversions conversions;

  public Operations(Body body, Target target) {
    super(body);
    registers = new RegisterTypes(target);
    integers = new IntegerOperations(b, target);
    floats = new FloatOperations(b, target);
    conversions = new Conversions(b, target);
  }

  public void run() {
    rewriteUntilNoneApplies();
  }

  @Override
  public boolean applies(int instruction) {
    Op op = body.op(instruction);
    Type type = body.type(instruction);
    if (op.isIntArithmetic()) {
      return !registers.has(op, type) && !(type.bits() > 1 && splitterHas(op));
    }
    if (op.isFloatArithmetic()) {
      return !registers.has(op, type);
    }
    return switch (op) {
      case ICMP -> firstType(instruction) == Type.I1;
      case FCMP -> !registers.has(op, firstType(instruction));
      case FPTRUNC, FPEXT, FPTOUI, FPTOSI, UITOFP, SITOFP ->
          !conversions.isNative(firstType(instruction), type);
      case SWITCH -> !RegisterTypes.isNativeWidth(firstType(instruction).bits());
      default -> false;
    };
  }

  /** What {@link IntegerSplitter} does at any width. */
  private static boolean splitterHas(Op op) {
    return switch (op) {
      case ADD, SUB, MUL, AND, OR, XOR, SHL, LSHR, ASHR -> true;
      default -> false;
    };
  }

  @Override
  protected int rewrite(int instruction) {
    Op op = body.op(instruction);
    if (op.isCast()) {
      return conversions.expand(op, body.operand(instruction, 0), body.type(instruction));
    }
    boolean onFloats = op.isFloatArithmetic() || op == Op.FCMP;
    return onFloats ? floats.expand(instruction) : integers.expand(instruction);
  }

  private Type firstType(int instruction) {
    return body.type(body.operand(instruction, 0));
  }
}
