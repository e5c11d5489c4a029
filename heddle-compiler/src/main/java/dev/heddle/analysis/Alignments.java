package dev.heddle.analysis;

import dev.heddle.ir.Access;
import dev.heddle.ir.Op;
import dev.heddle.ir.StatedBits;
import dev.heddle.ir.Variable;

/**
 * What the origin of a pointer, and the steps from there, prove about its alignment. A pointer's
 * fact is the low bits that any of its steps may have.
 */
public final class Alignments extends PointerTrace {
  private static final int ENOUGH = 64;

  private final Origins origins;

  public Alignments(Origins origins) {
    super(origins.body);
    this.origins = origins;
  }

  public int of(int pointer) {
    return Access.alignmentAt(ofOrigin(origins.of(pointer)), factOf(pointer) | ENOUGH);
  }

  /** Gives a stack slot the wanted alignment, if that makes a pointer into it have it. */
  public void raiseSlot(int pointer, int wanted) {
    int slot = origins.of(pointer);
    // Padding would make the frame larger.
    if (body.is(slot, Op.ALLOCA)
        && Access.slotSize(body.immediate(slot)) % wanted == 0
        && body.alignment(slot) < wanted
        && factOf(pointer) % wanted == 0) {
      body.setImmediate(slot, Access.withAlignment(body.immediate(slot), wanted));
    }
  }

  @Override
  protected int own(int pointer) {
    return body.is(pointer, Op.PTR_ADD) ? lowBits(body.operand(pointer, 1)) : NOTHING;
  }

  private int ofOrigin(int origin) {
    if (body.payload(origin) instanceof Variable variable) {
      return variable.alignment();
    }
    return switch (body.op(origin)) {
      case ALLOCA -> body.alignment(origin);
      case PARAM -> Math.max(stated(origin), body.declaration(origin).alignment());
      case LOAD, CALL -> stated(origin);
      case INTTOPTR -> Access.alignmentAt(ENOUGH, lowBits(body.operand(origin, 0)));
      default -> 1;
    };
  }

  private int stated(int origin) {
    return (int) Long.lowestOneBit(StatedBits.possibleOnes(body, origin) | ENOUGH);
  }

  /** The lowest bit that a number may have and all above it, of those that matter. */
  private int lowBits(int number) {
    return (int) -Long.lowestOneBit(KnownBits.possibleOnes(body, number)) & (ENOUGH - 1);
  }
}
