package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.transform.Branches;
import dev.heddle.util.IntTable;

/**
 * What the branches that a walk has passed say about the rest: which edges are never taken, and
 * which conditions are decided. Blocks must be visited in the dominator tree's preorder.
 */
final class Paths {
  private static final int UNVISITED = 0;
  private static final int DEAD = -1;
  private static final int ANY_SUCCESSOR = -2;
  private static final int CONDITION_DEPTH = 3;

  private final Body body;
  private final Dominators dominators;

  /** For each block one of the states above, or one more than the only successor that it takes. */
  private final int[] exits;

  /** For a condition, the block below which it is decided, doubled, plus its value there. */
  private final IntTable decided;

  private boolean foundDeadEdge;

  Paths(Body body, Dominators dominators) {
    this.body = body;
    this.dominators = dominators;
    decided = new IntTable(body.valueCount());
    exits = new int[body.blockCount()];
  }

  boolean foundDeadEdge() {
    return foundDeadEdge;
  }

  /** Returns whether any path can reach the block. */
  boolean enter(int block) {
    Cfg cfg = dominators.cfg();
    boolean reached = block == Body.ENTRY;
    for (int i = 0; i < cfg.predecessorCount(block) && !reached; i++) {
      int from = cfg.predecessor(block, i);
      reached = isTaken(from, block) && !dominators.dominates(block, from);
    }
    if (!reached) {
      exits[block] = DEAD;
    } else if (cfg.predecessorCount(block) == 1) {
      int from = cfg.predecessor(block, 0);
      int branch = body.last(from);
      if (body.is(branch, Op.BRANCH) && body.successor(from, 0) != body.successor(from, 1)) {
        assume(body.operand(branch, 0), body.successor(from, 0) == block, block, CONDITION_DEPTH);
      }
    }
    return reached;
  }

  /** Notes where a block, now simplified, can go. */
  void leave(int block) {
    int terminator = body.last(block);
    boolean chooses = body.is(terminator, Op.BRANCH) || body.is(terminator, Op.SWITCH);
    int taken =
        chooses
            ? Branches.taken(body, terminator, body, body.operand(terminator, 0))
            : Body.NO_BLOCK;
    exits[block] = taken == Body.NO_BLOCK ? ANY_SUCCESSOR : taken + 1;
    foundDeadEdge |= taken != Body.NO_BLOCK;
  }

  /** Whether the walk has left a block. A leaf has none, and counts as passed. */
  boolean hasPassed(int block) {
    return block == Body.NO_BLOCK || exits[block] != UNVISITED;
  }

  /** Whether the edge may be taken, as far as is known yet. */
  boolean isTaken(int from, int to) {
    int exit = exits[from];
    return exit == ANY_SUCCESSOR
        || exit == to + 1
        || (exit == UNVISITED && dominators.cfg().isReachable(from));
  }

  /** The constant that an i1 must be in a block, or none. */
  int valueIn(int condition, int block) {
    int fact = decided.get(condition);
    return fact != 0 && dominators.dominates(fact >> 1, block) ? body.bool((fact & 1) != 0) : NONE;
  }

  private void assume(int condition, boolean value, int block, int depth) {
    if (body.isConstant(condition) || valueIn(condition, block) != NONE) {
      return;
    }
    decided.set(condition, block << 1 | (value ? 1 : 0));
    if (depth > 0 && body.is(condition, value ? Op.AND : Op.OR)) {
      assume(body.operand(condition, 0), value, block, depth - 1);
      assume(body.operand(condition, 1), value, block, depth - 1);
    }
  }
}
