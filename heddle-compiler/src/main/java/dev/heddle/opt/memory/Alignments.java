package dev.heddle.opt.memory;

import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Variable;

/** What the origin of a pointer proves about its alignment. */
final class Alignments {
  private static final int STEPS = 6;
  private static final int ENOUGH = 64;

  private Alignments() {}

  /**
   * A stack slot at the origin is given the wanted alignment, if that makes the pointer have it.
   */
  static int ensure(Body body, int pointer, int wanted) {
    int steps = ENOUGH;
    int origin = pointer;
    for (int i = 0;
        i < STEPS && (body.is(origin, Op.PTR_ADD) || body.is(origin, Op.SPACE_CAST));
        i++) {
      if (body.is(origin, Op.PTR_ADD)) {
        steps = Access.alignmentAt(steps, KnownBits.possibleOnes(body, body.operand(origin, 1)));
      }
      origin = body.operand(origin, 0);
    }
    // Padding would make the frame larger.
    boolean free =
        body.is(origin, Op.ALLOCA) && Access.slotSize(body.immediate(origin)) % wanted == 0;
    if (free && steps >= wanted && body.alignment(origin) < wanted) {
      body.setImmediate(origin, Access.withAlignment(body.immediate(origin), wanted));
    }
    return Math.min(steps, ofOrigin(body, origin));
  }

  private static int ofOrigin(Body body, int origin) {
    if (body.payload(origin) instanceof Variable variable) {
      return variable.alignment();
    }
    return switch (body.op(origin)) {
      case ALLOCA -> body.alignment(origin);
      case PARAM -> Math.max(1, body.declaration(origin).alignment());
      case INTTOPTR ->
          Access.alignmentAt(ENOUGH, KnownBits.possibleOnes(body, body.operand(origin, 0)));
      default -> 1;
    };
  }
}
