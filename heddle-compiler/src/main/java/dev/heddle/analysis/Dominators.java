package dev.heddle.analysis;

import dev.heddle.ir.Body;
import dev.heddle.util.IntList;
import org.jspecify.annotations.Nullable;

/** The dominator tree of the reachable blocks, found through semidominators. */
public final class Dominators {
  private final Cfg cfg;
  private final int[] parents;
  private final int[] depths;
  private final int[] entries;
  private final int[] sizes;
  private final int[] preorder;
  private @Nullable Loops loops;

  Dominators(Cfg cfg) {
    this.cfg = cfg;
    int blocks = cfg.searchParents.length;
    parents = new int[blocks];
    depths = new int[blocks];
    entries = new int[blocks];
    sizes = new int[blocks];
    preorder = new int[cfg.size()];
    parents[Body.ENTRY] = Body.NO_BLOCK;
    if (cfg.size() > 1) {
      new Search(cfg).findParents(parents);
    }
    number();
  }

  public Cfg cfg() {
    return cfg;
  }

  public Loops loops() {
    if (loops == null) {
      loops = new Loops(this);
    }
    return loops;
  }

  /** The immediate dominator, or no block for the entry. */
  public int parent(int block) {
    return parents[block];
  }

  public int depth(int block) {
    return depths[block];
  }

  /** Whether every path to {@code block} passes {@code dominator}; a block dominates itself. */
  public boolean dominates(int dominator, int block) {
    return Integer.compareUnsigned(entries[block] - entries[dominator], sizes[dominator]) < 0;
  }

  /** The block at an index of a walk of the tree that takes siblings in reverse postorder. */
  public int blockInPreorder(int index) {
    return preorder[index];
  }

  /** The deepest block that dominates both. */
  public int common(int a, int b) {
    int dominator = depths[a] < depths[b] ? a : b;
    int other = dominator == a ? b : a;
    while (!dominates(dominator, other)) {
      dominator = parents[dominator];
    }
    return dominator;
  }

  private void number() {
    for (int rank = cfg.size() - 1; rank >= 0; rank--) {
      int block = cfg.block(rank);
      sizes[block]++;
      if (rank > 0) {
        sizes[parents[block]] += sizes[block];
      }
    }
    int[] taken = new int[sizes.length];
    for (int rank = 1; rank < cfg.size(); rank++) {
      int block = cfg.block(rank);
      int parent = parents[block];
      depths[block] = depths[parent] + 1;
      entries[block] = entries[parent] + 1 + taken[parent];
      taken[parent] += sizes[block];
      preorder[entries[block]] = block;
    }
  }

  /** The Semi-NCA algorithm. Its tables are indexed by depth-first number. */
  private static final class Search {
    private final Cfg cfg;
    private final int[] numbers;
    private final int[] ancestors;
    private final int[] lowest;
    private final IntList path = new IntList();

    Search(Cfg cfg) {
      this.cfg = cfg;
      numbers = new int[cfg.searchParents.length];
      ancestors = new int[cfg.size()];
      lowest = new int[cfg.size()];
      for (int n = 1; n < cfg.size(); n++) {
        int block = cfg.preorder.get(n);
        numbers[block] = n;
        ancestors[n] = numbers[cfg.searchParents[block]];
      }
    }

    void findParents(int[] parents) {
      int[] dominators = ancestors.clone();
      int[] semidominators = new int[cfg.size()];
      for (int n = cfg.size() - 1; n > 0; n--) {
        int block = cfg.preorder.get(n);
        int semidominator = n;
        lowest[n] = n;
        for (int i = 0; i < cfg.predecessorCount(block); i++) {
          int from = numbers[cfg.predecessor(block, i)];
          semidominator = Math.min(semidominator, from <= n ? from : lowestAbove(from, n));
        }
        semidominators[n] = semidominator;
        lowest[n] = semidominator;
      }
      climbToSemidominators(dominators, semidominators);
      for (int n = 1; n < cfg.size(); n++) {
        parents[cfg.preorder.get(n)] = cfg.preorder.get(dominators[n]);
      }
    }

    /**
     * Moves each node's parent up the tree until it is no later than the semidominator. Each node
     * also has a jump to a far ancestor, in a skew-binary pattern, so a climb is logarithmic.
     */
    private static void climbToSemidominators(int[] dominators, int[] semidominators) {
      int[] depths = new int[dominators.length];
      int[] jumps = new int[dominators.length];
      for (int n = 1; n < dominators.length; n++) {
        int parent = dominators[n];
        while (parent > semidominators[n]) {
          parent = jumps[parent] > semidominators[n] ? jumps[parent] : dominators[parent];
        }
        int far = jumps[parent];
        boolean even = depths[parent] - depths[far] == depths[far] - depths[jumps[far]];
        jumps[n] = even ? jumps[far] : parent;
        depths[n] = depths[parent] + 1;
        dominators[n] = parent;
      }
    }

    /** The lowest semidominator on the tree path up from a node, among nodes after {@code done}. */
    private int lowestAbove(int node, int done) {
      for (int n = node; ancestors[n] > done; n = ancestors[n]) {
        path.add(n);
      }
      while (!path.isEmpty()) {
        int n = path.pop();
        lowest[n] = Math.min(lowest[n], lowest[ancestors[n]]);
        ancestors[n] = ancestors[ancestors[n]];
      }
      return lowest[node];
    }
  }
}
