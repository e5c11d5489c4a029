package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/**
 * Integer arithmetic that moves a pointer within its object, such as {@code (p + 15) & -16}. The
 * window of each space starts at a well aligned generic address, so it works in the space as well.
 */
public final class Rounding {
  private static final int LONGEST_CHAIN = 8;

  /** No larger step stays within a window, and no window is less aligned. */
  private static final int WINDOW_BITS = 24;

  private Rounding() {}

  /** The generic pointer that an inttoptr is a few small steps away from, or none. */
  public static int origin(Body body, int pointer) {
    int value = body.operand(pointer, 0);
    for (int steps = 0; steps < LONGEST_CHAIN && value != NONE; steps++) {
      if (body.is(value, Op.PTRTOINT)) {
        return body.type(body.operand(value, 0)) == Type.PTR ? body.operand(value, 0) : NONE;
      }
      int side = addressSide(body, value);
      value = side < 0 ? NONE : body.operand(value, side);
    }
    return NONE;
  }

  /** Which operand of a small step is the address; negative if the value is no such step. */
  public static int addressSide(Body body, int value) {
    Op op = body.op(value);
    if (op == Op.AND) {
      int mask = body.operand(value, 1);
      return body.isConstant(mask) && body.signed(mask) >> WINDOW_BITS == -1 ? 0 : -1;
    }
    if (op != Op.ADD && op != Op.SUB && op != Op.OR && op != Op.XOR) {
      return -1;
    }
    boolean adds = op == Op.ADD || op == Op.SUB;
    if (isSmall(body, body.operand(value, 1), adds)) {
      return 0;
    }
    return op != Op.SUB && isSmall(body, body.operand(value, 0), adds) ? 1 : -1;
  }

  /** An index that is added may be any 32-bit number, since it cannot be another address. */
  private static boolean isSmall(Body body, int step, boolean added) {
    return switch (body.op(step)) {
      case CONST -> (added ? Math.abs(body.signed(step)) : body.signed(step)) >>> WINDOW_BITS == 0;
      case AND ->
          body.isConstant(body.operand(step, 1)) && isSmall(body, body.operand(step, 1), false);
      default -> {
        Linear.Form form = new Linear(body).of(step);
        yield added
            && form.widening() != Linear.Widening.NONE
            && (form.scale() | Math.abs(form.constant())) >>> WINDOW_BITS == 0;
      }
    };
  }
}
