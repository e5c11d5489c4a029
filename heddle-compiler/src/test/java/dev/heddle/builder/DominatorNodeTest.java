package dev.heddle.builder;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The leaps give the answers of a walk from parent to parent. */
class DominatorNodeTest {
  @Property(tries = 50, seed = "1")
  void agreesWithWalkingUp(@ForAll long seed) {
    var random = new SplittableRandom(seed);
    int[] parents = new int[300];
    DominatorNode[] nodes = new DominatorNode[parents.length];
    nodes[0] = new DominatorNode();
    for (int i = 1; i < nodes.length; i++) {
      parents[i] = random.nextInt(Math.max(0, i - 4), i);
      nodes[i] = new DominatorNode(nodes[parents[i]]);
      int other = random.nextInt(i);
      int common = i;
      for (int earlier = other; common != earlier; ) {
        int next = parents[Math.max(common, earlier)];
        int rest = Math.min(common, earlier);
        common = next;
        earlier = rest;
      }
      assertSame(nodes[common], nodes[i].common(nodes[other]));
      assertEquals(common == other, nodes[other].dominates(nodes[i]));
    }
  }
}
