package dev.heddle.analysis;

import dev.heddle.ir.Body;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The blocks that the entry reaches, in reverse postorder, and their distinct predecessors. */
public final class Cfg {
  private static final int UNREACHED = -1;

  private final Body body;
  private final int[] order;
  private final int[] ranks;
  private final IntGroups predecessors;
  private final boolean cyclic;
  private @Nullable Dominators dominators;
  private @Nullable BitSet repeating;

  // The depth-first search, which Dominators reuses.
  final IntList preorder;
  final int[] searchParents;

  private Cfg(Body body) {
    this.body = body;
    ranks = new int[body.blockCount()];
    searchParents = new int[ranks.length];
    preorder = new IntList(ranks.length);
    Arrays.fill(ranks, UNREACHED);
    order = reversePostorder();
    for (int i = 0; i < order.length; i++) {
      ranks[order[i]] = i;
    }
    predecessors = findPredecessors();
    cyclic = hasCycleHeader();
  }

  /** The graph as it is now. Passes share one until a block or an edge changes. */
  public static Cfg of(Body body) {
    if (body.flowAnalysis() instanceof Cfg kept) {
      if (body.isChecked() && !kept.isSameAs(new Cfg(body))) {
        throw new IllegalStateException(
            "the kept control flow of " + body.function() + " is stale");
      }
      return kept;
    }
    Cfg cfg = new Cfg(body);
    body.keepFlowAnalysis(cfg);
    return cfg;
  }

  public Dominators dominators() {
    if (dominators == null) {
      dominators = new Dominators(this);
    }
    return dominators;
  }

  public Body body() {
    return body;
  }

  /** How many blocks the entry reaches. */
  public int size() {
    return order.length;
  }

  /** The block at an index of the order, where each comes after all that dominate it. */
  public int block(int rank) {
    return order[rank];
  }

  /** The index of a reachable block in the order. */
  public int rank(int block) {
    return ranks[block];
  }

  public boolean isReachable(int block) {
    return block < ranks.length && ranks[block] != UNREACHED;
  }

  /** Whether there is any cycle, be it a natural loop or not. */
  public boolean isCyclic() {
    return cyclic;
  }

  /** Whether an edge leads back to the block from one that is no earlier in the order. */
  public boolean isCycleHeader(int block) {
    int count = predecessorCount(block);
    return count > 0 && rank(predecessor(block, count - 1)) >= rank(block);
  }

  /** False only for a block in no cycle. Every cycle has an edge that leads back over it. */
  public boolean mayRepeat(int block) {
    if (!cyclic || !isReachable(block)) {
      return false;
    }
    if (repeating == null) {
      repeating = new BitSet();
      for (int at = 0, end = -1; at < size(); at++) {
        int count = predecessorCount(block(at));
        end = count == 0 ? end : Math.max(end, rank(predecessor(block(at), count - 1)));
        repeating.set(at, end >= at);
      }
    }
    return repeating.get(rank(block));
  }

  /** How many different reachable blocks lead here. */
  public int predecessorCount(int block) {
    return predecessors.count(block);
  }

  /** The predecessors come in reverse postorder. */
  public int predecessor(int block, int index) {
    return predecessors.get(block, index);
  }

  /** Dominators and loops follow from what this compares. */
  private boolean isSameAs(Cfg other) {
    return Arrays.equals(ranks, other.ranks) && predecessors.isSameAs(other.predecessors);
  }

  /** Visits the last successor first, so that a branch's first target comes first in the order. */
  private int[] reversePostorder() {
    int[] remaining = new int[ranks.length];
    int[] finished = new int[ranks.length];
    int start = finished.length;
    int block = Body.ENTRY;
    enter(block, Body.NO_BLOCK, remaining);
    while (block != Body.NO_BLOCK) {
      if (remaining[block] == 0) {
        finished[--start] = block;
        block = searchParents[block];
      } else {
        int successor = body.successor(block, --remaining[block]);
        if (ranks[successor] == UNREACHED) {
          enter(successor, block, remaining);
          block = successor;
        }
      }
    }
    return start == 0 ? finished : Arrays.copyOfRange(finished, start, finished.length);
  }

  private void enter(int block, int parent, int[] remaining) {
    ranks[block] = 0;
    remaining[block] = body.successorCount(block);
    searchParents[block] = parent;
    preorder.add(block);
  }

  private boolean hasCycleHeader() {
    for (int block : order) {
      if (isCycleHeader(block)) {
        return true;
      }
    }
    return false;
  }

  private IntGroups findPredecessors() {
    IntList edges = new IntList(order.length * 4);
    int[] lastSeenFrom = new int[ranks.length];
    for (int block : order) {
      for (int i = body.successorCount(block) - 1; i >= 0; i--) {
        int successor = body.successor(block, i);
        if (lastSeenFrom[successor] != block + 1) {
          lastSeenFrom[successor] = block + 1;
          edges.add(successor);
          edges.add(block);
        }
      }
    }
    return new IntGroups(ranks.length, edges);
  }
}
