package dev.heddle.expand;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;

/**
 * Spares a function the stack instructions, which are slow and which old targets lack. A small
 * alloca that runs at most once becomes a slot, and a stack that never grows needs no restoring.
 */
final class FixedStack {
  /** A larger one may stand on a rare path so that the other paths need not pay for it. */
  private static final long LARGEST_SLOT = 4096;

  private FixedStack() {}

  static void run(Body body) {
    boolean grows = body.mayContain(Op.DYNAMIC_ALLOCA) && !makeSlots(body);
    if (grows || !(body.mayContain(Op.STACK_SAVE) || body.mayContain(Op.STACK_RESTORE))) {
      return;
    }
    for (int value = body.valueCount() - 1; value > NONE; value--) {
      if (body.is(value, Op.STACK_SAVE)) {
        body.replace(value, body.zero(body.type(value)));
      } else if (body.is(value, Op.STACK_RESTORE)) {
        body.remove(value);
      }
    }
  }

  /**
   * Tells whether all became slots. A cycle has an edge that leads back over each of its blocks.
   */
  private static boolean makeSlots(Body body) {
    Cfg cfg = Cfg.of(body);
    boolean all = true;
    int lastLatch = -1;
    for (int rank = 0; rank < cfg.size(); rank++) {
      int block = cfg.block(rank);
      for (int i = 0; i < cfg.predecessorCount(block); i++) {
        lastLatch = Math.max(lastLatch, cfg.rank(cfg.predecessor(block, i)));
      }
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (body.is(value, Op.DYNAMIC_ALLOCA)) {
          all &= lastLatch < rank && makeSlot(body, value);
        }
      }
    }
    return all;
  }

  private static boolean makeSlot(Body body, int alloca) {
    int size = body.operand(alloca, 0);
    if (!body.isConstant(size) || Long.compareUnsigned(body.immediate(size), LARGEST_SLOT) > 0) {
      return false;
    }
    Builder b = new Builder(body);
    b.before(alloca);
    body.replace(alloca, b.alloca(body.type(alloca), body.immediate(size), body.alignment(alloca)));
    return true;
  }
}
