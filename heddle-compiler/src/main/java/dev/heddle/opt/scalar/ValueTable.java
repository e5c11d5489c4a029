package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Effects;
import dev.heddle.analysis.Loops;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.util.IntTable;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/**
 * Finds an earlier instruction that computes the same. Blocks must be visited in the dominator
 * tree's preorder, so that an entry which does not dominate one block is of no use to any later.
 */
final class ValueTable {
  static final int NEVER = Integer.MAX_VALUE;

  /** How far down the dominator tree a hoisted value may stay live for its second use. */
  private static final int HOISTING_REACH = 4;

  private final Body body;
  private final Dominators dominators;

  /** For a value: from how many equal ones on nearby paths one moves up to serve the rest. */
  private final IntUnaryOperator copiesToHoist;

  /** Pairs of a hash and a value. */
  private int[] slots;

  private final IntTable earlierCopies = new IntTable(0);
  private int size;

  ValueTable(Body body, Dominators dominators, IntUnaryOperator copiesToHoist) {
    this.copiesToHoist = copiesToHoist;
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
        int copies = earlierCopies.get(known) + 2;
        int hoistAt = copiesToHoist.applyAsInt(value);
        if (dominators.dominates(body.block(known), block)
            || (copies >= hoistAt && hoist(known, block))) {
          return known;
        }
        slots[slot + 1] = value;
        if (hoistAt != NEVER) {
          earlierCopies.set(value, copies - 1);
        }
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

  private boolean hoist(int known, int block) {
    int home = body.block(known);
    int above = dominators.parent(home);
    // Most cases of a switch would pay for a value that they do not use.
    if (!dominators.dominates(above, block)
        || body.is(body.last(above), Op.SWITCH)
        || dominators.depth(block) - dominators.depth(above) > HOISTING_REACH
        || !isOutsideLoopsOf(above, home)
        || !hasOperandsIn(above, known)) {
      return false;
    }
    body.place(known, above, body.last(above));
    body.setFlags(known, body.flags(known) & ~Flag.ASSUMPTIONS);
    return true;
  }

  /** Once an edge is found dead, a join may use values that the tree does not show above it. */
  private boolean hasOperandsIn(int block, int value) {
    for (int i = body.operandCount(value) - 1; i >= 0; i--) {
      int home = body.block(body.operand(value, i));
      if (home != Body.NO_BLOCK && !dominators.dominates(home, block)) {
        return false;
      }
    }
    return true;
  }

  private boolean isOutsideLoopsOf(int above, int below) {
    Loops loops = dominators.loops();
    return loops.contains(loops.loopOf(above), below);
  }

  private int hash(int value) {
    Op op = body.op(value);
    int step = op.isCommutative() ? 1 : 1_000_003;
    int operands = isTiedToBlock(value) ? body.block(value) : 0;
    for (int i = body.operandCount(value) - 1; i >= 0; i--) {
      int operand = body.operand(value, i);
      operands = operands * step + operand * (operand | 0x10001);
    }
    long mixed = operands + (body.immediate(value) << 12) + op.spelling().hashCode();
    if (op == Op.INTRINSIC || op == Op.ASM) {
      mixed += Objects.hashCode(body.payload(value));
    }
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
