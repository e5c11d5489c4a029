package dev.heddle.opt.flow;

import static dev.heddle.ir.Body.ENTRY;
import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Effects;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.opt.Costs;
import dev.heddle.transform.CleanControlFlow;
import dev.heddle.transform.ControlFlow;
import dev.heddle.transform.Sizes;
import java.util.Arrays;

/**
 * If-conversion: runs small harmless arms of a branch unconditionally: a diamond or triangle
 * becomes selects, and two branches in a row with a common target become one. Threads only meet
 * earlier for it.
 *
 * <pre>
 *   h: br c, a, j               =>   h: y = add x, 1
 *   a: y = add x, 1; br j               r = select c, y, x
 *   j: r = phi [y, a], [x, h]
 * </pre>
 */
public final class FlattenBranches {

  /** Phis are searched linearly, so this only just admits an unrolled loop with two exits. */
  private static final int WIDEST_JOIN = 2 * (Costs.UNROLLED_TRIPS_WITH_EXITS + 1);

  /** An arm may hold free instructions too, but is not searched for longer. */
  private static final int LONGEST_ARM = 16;

  private static final int UNFIT = 1 << 16;

  private final Body body;
  private final Cfg cfg;
  private final Builder builder;
  private final int[] predecessorCounts;

  private FlattenBranches(Body body) {
    this.body = body;
    cfg = Cfg.of(body);
    builder = new FoldingBuilder(body);
    predecessorCounts = new int[body.blockCount()];
    Arrays.setAll(predecessorCounts, cfg::predecessorCount);
  }

  /** Chaining merges a loop's exits, which hides its counter, so it comes after unrolling. */
  public static boolean run(Body body, boolean chain) {
    if (body.successorCount(ENTRY) == 0) {
      return false;
    }
    FlattenBranches pass = new FlattenBranches(body);
    boolean changed = false;
    for (int rank = pass.cfg.size() - 1; rank >= 0; rank--) {
      int head = pass.cfg.block(rank);
      while (body.is(body.last(head), Op.BRANCH)
          && (pass.makeSelects(head) || (chain && (pass.chain(head, 0) || pass.chain(head, 1))))) {
        changed = true;
      }
    }
    if (changed) {
      CleanControlFlow.run(body);
    }
    return changed;
  }

  private boolean makeSelects(int head) {
    int whenTrue = body.successor(head, 0);
    int whenFalse = body.successor(head, 1);
    int join = isArm(whenTrue, Op.JUMP) ? body.successor(whenTrue, 0) : whenTrue;
    if (whenTrue == whenFalse
        || join != (isArm(whenFalse, Op.JUMP) ? body.successor(whenFalse, 0) : whenFalse)) {
      return false;
    }
    int trueEnd = whenTrue == join ? head : whenTrue;
    int falseEnd = whenFalse == join ? head : whenFalse;
    if (sizeOfArm(trueEnd, head) + sizeOfArm(falseEnd, head) > Costs.FLATTENED_ARMS_SIZE
        || selectsNeeded(join, trueEnd, falseEnd) > Costs.FLATTENED_SELECTS) {
      return false;
    }
    speculate(trueEnd, head);
    speculate(falseEnd, head);
    mergeEntries(join, head, trueEnd, falseEnd);
    ControlFlow.replaceWithJump(body, head, join);
    absorb(head, join);
    return true;
  }

  /** Merges the head's branch with that of its successor on one side. */
  private boolean chain(int head, int side) {
    int arm = body.successor(head, side);
    int common = body.successor(head, 1 - side);
    if (!isArm(arm, Op.BRANCH) || body.successor(arm, 0) == body.successor(arm, 1)) {
      return false;
    }
    int onward = body.successor(arm, 0) == common ? 1 : 0;
    int target = body.successor(arm, onward);
    if (body.successor(arm, 1 - onward) != common
        || predecessorCounts[target] > WIDEST_JOIN
        || sizeOfArm(arm, head) + selectsNeeded(common, arm, head) > Costs.CHAINED_TEST_SIZE) {
      return false;
    }
    int second = body.operand(body.last(arm), 0);
    speculate(arm, head);
    mergeEntries(common, head, side == 0 ? arm : head, side == 0 ? head : arm);
    int first = body.operand(body.last(head), 0);
    int both =
        builder.binary(
            side == 0 ? Op.AND : Op.OR, first, side == onward ? second : builder.not(second));
    body.setOperand(body.last(head), 0, both);
    body.setSuccessor(head, side, target);
    ControlFlow.renamePredecessor(body, target, arm, head);
    return true;
  }

  private boolean isArm(int block, Op terminator) {
    return predecessorCounts[block] == 1
        && body.is(body.last(block), terminator)
        && !body.is(body.first(block), Op.PHI);
  }

  private int sizeOfArm(int arm, int head) {
    int size = 0;
    int length = 0;
    int end = arm == head ? body.first(arm) : body.last(arm);
    for (int value = body.first(arm); value != end; value = body.next(value)) {
      if (!body.is(value, Op.DEBUG_VALUE)) {
        if (++length > LONGEST_ARM || !Effects.isSpeculatable(body, value) || isSlow(value)) {
          return UNFIT;
        }
        size += joinsTests(value) ? 0 : Sizes.of(body, value);
      }
    }
    return size;
  }

  /** A comparison can do that in the same instruction. */
  private boolean joinsTests(int value) {
    return body.type(value) == Type.I1 && (body.is(value, Op.AND) || body.is(value, Op.OR));
  }

  private boolean isSlow(int value) {
    return switch (body.op(value)) {
      case FDIV, FREM, SQRT, UDIV, SDIV, UREM, SREM -> true;
      default -> body.type(value).bits() > Long.SIZE;
    };
  }

  private int selectsNeeded(int join, int a, int b) {
    int count = predecessorCounts[join] > WIDEST_JOIN ? UNFIT : 0;
    for (int phi = body.first(join); count < UNFIT && body.is(phi, Op.PHI); phi = body.next(phi)) {
      int first = body.incoming(phi, a);
      int second = body.incoming(phi, b);
      if (first != second && !body.is(first, Op.UNDEF) && !body.is(second, Op.UNDEF)) {
        count += body.type(phi).isAggregate() ? UNFIT : Math.ceilDiv(body.type(phi).bits(), 64);
      }
    }
    return count;
  }

  private void speculate(int arm, int head) {
    if (arm == head) {
      return;
    }
    body.remove(body.last(arm));
    while (body.first(arm) != NONE) {
      body.speculate(body.first(arm), head);
    }
  }

  /** Makes the two entries of each phi one from the head, chosen by the head's condition. */
  private void mergeEntries(int join, int head, int trueEnd, int falseEnd) {
    builder.before(body.last(head));
    int condition = body.operand(body.last(head), 0);
    for (int phi = body.first(join); body.is(phi, Op.PHI); phi = body.next(phi)) {
      int ifFalse = body.incoming(phi, falseEnd);
      body.removeEdge(phi, body.incomingIndex(phi, falseEnd));
      int index = body.incomingIndex(phi, trueEnd);
      body.setOperand(phi, index, builder.select(condition, body.operand(phi, index), ifFalse));
      body.setIncomingBlock(phi, index, head);
    }
    predecessorCounts[join]--;
  }

  /** Takes in a short join, so that the whole can be the arm of a branch further out. */
  private void absorb(int head, int join) {
    if (predecessorCounts[join] != 1 || !body.is(body.last(join), Op.JUMP)) {
      return;
    }
    while (body.is(body.first(join), Op.PHI)) {
      body.replace(body.first(join), body.operand(body.first(join), 0));
    }
    int target = body.successor(join, 0);
    if (sizeOfArm(join, head) <= Costs.FLATTENED_ARMS_SIZE
        && predecessorCounts[target] <= WIDEST_JOIN) {
      body.remove(body.last(head));
      while (body.first(join) != NONE) {
        body.place(body.first(join), head, NONE);
      }
      ControlFlow.renamePredecessor(body, target, join, head);
    }
  }
}
