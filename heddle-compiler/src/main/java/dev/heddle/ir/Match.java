package dev.heddle.ir;

import static dev.heddle.ir.Body.NONE;

/** The small patterns that rules and passes look for in a body's instructions. */
public class Match {
  protected final Body body;

  public Match(Body body) {
    this.body = body;
  }

  public final int left(int value) {
    return body.operand(value, 0);
  }

  public final int right(int value) {
    return body.operand(value, 1);
  }

  /** Whether it is the operation with a constant second operand. */
  public final boolean isWithConstant(int value, Op op) {
    return body.is(value, op) && body.isConstant(right(value));
  }

  /** Whether it is the operation with the given constant as its second operand. */
  public final boolean isWithConstant(int value, Op op, long bits) {
    return body.is(value, op) && body.isConstant(right(value), bits);
  }

  /** The zero-extended constant that is the second operand. */
  public final long constantOf(int value) {
    return body.immediate(right(value));
  }

  /** Whether it is a select between two constants. */
  public final boolean choosesConstants(int value) {
    return isWithConstant(value, Op.SELECT) && body.isConstant(body.operand(value, 2));
  }

  public final boolean isExtension(int value) {
    return body.is(value, Op.ZEXT) || body.is(value, Op.SEXT);
  }

  /** Whether it is an extension of an i32. */
  public final boolean isExtendedWord(int value) {
    return isExtension(value) && body.type(left(value)) == Type.I32;
  }

  /** Whether it is an extension that keeps its operand's value as a signed or unsigned number. */
  public final boolean extendsAs(int value, boolean signed) {
    return isExtension(value)
        && (body.is(value, Op.SEXT) == signed || body.hasAll(value, Flag.NNEG));
  }

  /** The x of {@code 0 - x}, or none. */
  public final int negated(int value) {
    return body.is(value, Op.SUB) && body.isConstant(left(value), 0) ? right(value) : NONE;
  }

  /** The x of {@code x ^ -1}, or none. */
  public final int inverted(int value) {
    return isWithConstant(value, Op.XOR, -1) ? left(value) : NONE;
  }

  /** If the value is the operation with {@code operand} on either side, its other side; or none. */
  public final int otherOperand(int value, Op op, int operand) {
    if (!body.is(value, op)) {
      return NONE;
    }
    return left(value) == operand ? right(value) : right(value) == operand ? left(value) : NONE;
  }
}
