package dev.heddle.builder;

/**
 * A block in a dominator tree that grows as code is built. Each node also points to a farther
 * ancestor, in a skew-binary pattern, so that a query takes logarithmic time.
 */
final class DominatorNode {
  private final DominatorNode parent;
  private final DominatorNode leap;
  private final int depth;

  /** The entry block. */
  DominatorNode() {
    parent = this;
    leap = this;
    depth = 0;
  }

  DominatorNode(DominatorNode parent) {
    this.parent = parent;
    DominatorNode far = parent.leap;
    leap = parent.depth - far.depth == far.depth - far.leap.depth ? far.leap : parent;
    depth = parent.depth + 1;
  }

  boolean dominates(DominatorNode other) {
    return other.ancestorAt(depth) == this;
  }

  /** The deepest node that dominates both. */
  DominatorNode common(DominatorNode other) {
    DominatorNode a = ancestorAt(other.depth);
    DominatorNode b = other.ancestorAt(depth);
    while (a != b) {
      boolean overshoots = a.leap == b.leap;
      a = overshoots ? a.parent : a.leap;
      b = overshoots ? b.parent : b.leap;
    }
    return a;
  }

  private DominatorNode ancestorAt(int wanted) {
    DominatorNode node = this;
    while (node.depth > wanted) {
      node = node.leap.depth >= wanted ? node.leap : node.parent;
    }
    return node;
  }
}
