package dev.heddle.transform;

import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.ir.Blocks;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;

/** Questions about terminators, and small edits of them. */
public final class Branches {
  private Branches() {}

  /**
   * Where a branch or switch goes if its operand is {@code value}, which may belong to another
   * body; or no block if only run time tells.
   */
  public static int taken(Body body, int terminator, Body owner, int value) {
    int block = body.block(terminator);
    if (owner.is(value, Op.UNDEF)) {
      return body.successor(block, body.is(terminator, Op.BRANCH) ? 1 : 0);
    }
    if (!owner.isConstant(value)) {
      return NO_BLOCK;
    }
    if (body.is(terminator, Op.BRANCH)) {
      return body.successor(block, owner.immediate(value) != 0 ? 0 : 1);
    }
    int index = body.operandCount(terminator) - 1;
    while (index > 0 && !body.isConstant(body.operand(terminator, index), owner.immediate(value))) {
      index--;
    }
    return body.successor(block, index);
  }

  /** Removes a block's terminator, and returns a builder that stands in its place. */
  public static Builder reopen(Body body, int block) {
    Builder builder = new Builder(body);
    builder.before(body.last(block));
    body.remove(body.last(block));
    builder.atEnd(block);
    return builder;
  }

  /** Phis are the caller's to keep right. */
  public static void replaceWithJump(Body body, int block, int target) {
    reopen(body, block).jump(target);
  }

  /** Makes every edge from a block to {@code from} lead to {@code to}. Phis stay as they are. */
  public static void redirect(Body body, int block, int from, int to) {
    for (int i = body.successorCount(block) - 1; i >= 0; i--) {
      if (body.successor(block, i) == from) {
        body.setSuccessor(block, i, to);
      }
    }
  }

  /** Puts a new block on the way from one block to another, and returns it. */
  public static int splitEdge(Body body, int from, int to) {
    int block = body.newBlock();
    Builder builder = new Builder(body);
    builder.before(body.last(from));
    builder.atEnd(block);
    builder.jump(to);
    redirect(body, from, to, block);
    Blocks.renamePredecessor(body, to, from, block);
    return block;
  }

  /** The value that a phi takes when control comes from a predecessor. */
  public static int incoming(Body body, int phi, int predecessor) {
    return body.operand(phi, body.incomingIndex(phi, predecessor));
  }

  /**
   * Renames many predecessors in all phis at once, where a search for each would be quadratic after
   * a large switch.
   *
   * @param heirs by block: one more than the block that now has its edges, or 0
   */
  public static void renamePredecessors(Body body, int[] heirs) {
    for (int block = 0; block < body.blockCount(); block++) {
      for (int phi = body.first(block); body.is(phi, Op.PHI); phi = body.next(phi)) {
        for (int i = 0; i < body.operandCount(phi); i++) {
          int from = body.incomingBlock(phi, i);
          while (from < heirs.length && heirs[from] != 0) {
            from = heirs[from] - 1;
          }
          body.setIncomingBlock(phi, i, from);
        }
      }
    }
  }
}
