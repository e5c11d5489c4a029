package dev.heddle.ir;

import static dev.heddle.ir.Body.NONE;

/** Edits of the control flow that keep phis right. */
public final class Blocks {
  private Blocks() {}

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

  /** Makes the phis of a block name another predecessor. */
  public static void renamePredecessor(Body body, int block, int from, int to) {
    for (int phi = body.first(block); body.is(phi, Op.PHI); phi = body.next(phi)) {
      int index = body.incomingIndex(phi, from);
      if (index >= 0) {
        body.setIncomingBlock(phi, index, to);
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

  /** Removes every instruction of a block. Its successors' phis are the caller's to keep right. */
  public static void clear(Body body, int block) {
    while (body.last(block) != NONE) {
      body.remove(body.last(block));
    }
  }
}
