package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Effects;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds an earlier instruction that computes the same. Blocks must be visited in the dominator
 * tree's preorder, so that an entry which does not dominate one block is of no use to any later.
 */
final class ValueTable {

  private final Body body;
  private final Dominators dominators;
  private final @Nullable Hoisting hoisting;

  /** Pairs of a hash and a value. */
  private int[] slots;

  private int size;

  ValueTable(Body body, Dominators dominators, @Nullable Hoisting hoisting) {
    this.hoisting = hoisting;
    this.body = body;
    this.dominators = dominators;
    slots = new int[Integer.highestOneBit(Math.min(body.valueCount(), 1 << 12) + 8) * 4];
  }

  /** An equal instruction that dominates the block; or none, and then this one is remembered. */
  int findOrAdd(int value, int block) {
    int hash = hash(value);
    int mask = slots.length - 2;
    int slot = hash & mask;
    for (int known = slots[slot + 1]; known != NONE; known = slots[slot + 1]) {
      if (slots[slot] == hash && computesSame(known, value)) {
        if (dominators.dominates(body.block(known), block)
            || (hoisting != null && hoisting.movesAbove(known, value, block))) {
          return known;
        }
        slots[slot + 1] = value;
        return NONE;
      }
      slot = (slot + 2) & mask;
    }
    slots[slot] = hash;
    slots[slot + 1] = value;
    if (++size * 4 > slots.length) {
      grow();
    }
    return NONE;
  }

  private int hash(int value) {
    Op op = body.op(value);
    int count = body.operandCount(value);
    long mixed = (body.immediate(value) << 12) + op.code();
    if (op.arity() == 2) {
      // The commonest case needs no loop. A sum does not depend on the order, as it must not.
      return spread(mixed + square(body.operand(value, 0)) + square(body.operand(value, 1)));
    }
    int operands = isTiedToBlock(value) ? body.block(value) : 0;
    for (int i = 0; i < count; i++) {
      operands = operands * 1_000_003 + square(body.operand(value, i));
    }
    mixed += operands;
    if (op == Op.INTRINSIC || op == Op.ASM) {
      mixed += Objects.hashCode(body.payload(value));
    }
    return spread(mixed);
  }

  private static int square(int operand) {
    return operand * (operand | 0x10001);
  }

  private static int spread(long mixed) {
    return (int) ((mixed * 0x9E3779B97F4A7C15L) >>> 32);
  }

  private boolean computesSame(int a, int b) {
    Op op = body.op(a);
    int count = body.operandCount(a);
    if (op != body.op(b)
        || count != body.operandCount(b)
        || body.immediate(a) != body.immediate(b)
        || !body.type(a).matches(body.type(b))
        || !(op == Op.CALL || Objects.equals(body.payload(a), body.payload(b)))) {
      return false;
    }
    if (op.isCommutative() && body.operand(a, 0) == body.operand(b, 1)) {
      return body.operand(a, 1) == body.operand(b, 0);
    }
    for (int i = 0; i < count; i++) {
      if (body.operand(a, i) != body.operand(b, i)
          || (op == Op.PHI && body.incomingBlock(a, i) != body.incomingBlock(b, i))) {
        return false;
      }
    }
    return body.block(a) == body.block(b) || !isTiedToBlock(a);
  }

  /** In another block, other threads would take part in a convergent operation. */
  private boolean isTiedToBlock(int value) {
    return body.is(value, Op.PHI) || Effects.isConvergent(body, value);
  }

  private void grow() {
    int[] old = slots;
    slots = new int[old.length * 4];
    int mask = slots.length - 2;
    for (int i = 0; i < old.length; i += 2) {
      if (old[i + 1] != NONE) {
        int slot = old[i] & mask;
        while (slots[slot + 1] != NONE) {
          slot = (slot + 2) & mask;
        }
        slots[slot] = old[i];
        slots[slot + 1] = old[i + 1];
      }
    }
  }
}
