package dev.heddle.transform;

import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;

/** Edits of blocks and edges. Each keeps phis right, unless it says otherwise. */
public final class ControlFlow {
  private ControlFlow() {}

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

  /** Removes a block's terminator, and returns a builder in its place. Phis stay as they are. */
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

  /** Puts a new block on the edge from one block to another, and returns it. */
  public static int splitEdge(Body body, int from, int to) {
    int block = body.newBlock();
    Builder builder = new Builder(body);
    builder.before(body.last(from));
    builder.atEnd(block);
    builder.jump(to);
    redirect(body, from, to, block);
    renamePredecessor(body, to, from, block);
    return block;
  }

  /**
   * Moves an instruction and all after it to a new block, and returns that. The old block is left
   * without a terminator. A pass that splits one block many times should work from its end.
   */
  public static int splitBefore(Body body, int instruction) {
    int block = body.block(instruction);
    int rest = body.newBlock();
    for (int value = instruction; value != NONE; ) {
      int next = body.next(value);
      body.place(value, rest, NONE);
      value = next;
    }
    for (int i = 0; i < body.successorCount(rest); i++) {
      renamePredecessor(body, body.successor(rest, i), block, rest);
    }
    return rest;
  }

  /** Removes every instruction of a block. Its successors' phis are the caller's to keep right. */
  public static void clear(Body body, int block) {
    while (body.last(block) != NONE) {
      body.remove(body.last(block));
    }
  }

  /** Makes the phis of a block name another predecessor. */
  public static void renamePredecessor(Body body, int block, int from, int to) {
    for (int phi = body.first(block); body.is(phi, Op.PHI); phi = body.next(phi)) {
      int index = body.incomingIndex(phi, from);
      if (index >= 0) {
        body.setIncomingBlock(phi, index, to);
      }
    }
  }

  /**
   * Renames many predecessors in all phis at once, where a search for each would be quadratic after
   * a large switch.
   *
   * @param replacements by block: one more than the block that now has its edges, or 0
   */
  public static void renamePredecessors(Body body, int[] replacements) {
    for (int block = 0; block < body.blockCount(); block++) {
      for (int phi = body.first(block); body.is(phi, Op.PHI); phi = body.next(phi)) {
        for (int i = 0; i < body.operandCount(phi); i++) {
          int from = body.incomingBlock(phi, i);
          while (from < replacements.length && replacements[from] != 0) {
            from = replacements[from] - 1;
          }
          body.setIncomingBlock(phi, i, from);
        }
      }
    }
  }

  /** Takes a predecessor out of the phis of a block. */
  public static void forgetPredecessor(Body body, int block, int predecessor) {
    for (int phi = body.first(block); body.is(phi, Op.PHI); phi = body.next(phi)) {
      int index = body.incomingIndex(phi, predecessor);
      if (index >= 0) {
        body.removeEdge(phi, index);
      }
    }
  }

  /**
   * Ends the block where the builder stands, and leaves the builder at that open end. Returns the
   * new block that holds the rest.
   */
  public static int cut(Builder b) {
    int head = b.block();
    int rest = splitBefore(b.body(), b.following());
    b.atEnd(head);
    return rest;
  }

  /** Moves to the start of the block that {@link #cut} gave. */
  public static void resume(Builder b, int rest) {
    b.moveTo(rest, b.body().firstAfterPhis(rest));
  }

  /** Jumps to a new block, and returns a phi there that starts with the given value. */
  public static int startLoop(Builder b, int initial) {
    int head = b.block();
    int loop = b.body().newBlock();
    b.jump(loop);
    b.atEnd(loop);
    return b.phiFrom(loop, initial, head);
  }
}
