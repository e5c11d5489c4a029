package dev.heddle.opt.scalar;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.transform.ControlFlow;

/**
 * Which edges and blocks are dead, as far as a walk has folded the branches. Blocks must be visited
 * in the dominator tree's preorder.
 */
final class Paths {
  private static final int UNVISITED = 0;
  private static final int DEAD = -1;
  private static final int ANY_SUCCESSOR = -2;

  private final Body body;
  private final Dominators dominators;

  /** For each block one of the states above, or one more than the only successor that it takes. */
  private final int[] exits;

  private boolean foundDeadEdge;

  Paths(Body body, Dominators dominators) {
    this.body = body;
    this.dominators = dominators;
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
    }
    return reached;
  }

  /** Notes where a block, now simplified, can go. */
  void leave(int block) {
    int terminator = body.last(block);
    boolean chooses = body.is(terminator, Op.BRANCH) || body.is(terminator, Op.SWITCH);
    int taken =
        chooses
            ? ControlFlow.taken(body, terminator, body, body.operand(terminator, 0))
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
}
