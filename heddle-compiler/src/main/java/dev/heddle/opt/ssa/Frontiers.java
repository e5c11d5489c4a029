package dev.heddle.opt.ssa;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;

/**
 * Finds the joins where different definitions may meet: iterated dominance frontiers. A block lists
 * only the innermost of the loop headers in its frontier, which lists the next. Else a deep nest of
 * loops would take quadratic space.
 */
final class Frontiers {
  private final Dominators dominators;
  private final IntGroups frontiers;
  private final int[] visits;
  private int visit;

  Frontiers(Dominators dominators) {
    this.dominators = dominators;
    Cfg cfg = dominators.cfg();
    visits = new int[cfg.body().blockCount()];
    int[] lastJoins = new int[visits.length];
    int[] headers = new int[visits.length];
    IntList pairs = new IntList();
    for (int rank = cfg.size() - 1; rank > 0; rank--) {
      for (int i = 0; i < cfg.predecessorCount(cfg.block(rank)); i++) {
        climb(cfg.predecessor(cfg.block(rank), i), cfg.block(rank), lastJoins, headers, pairs);
      }
    }
    frontiers = new IntGroups(visits.length, pairs);
  }

  private void climb(int from, int join, int[] lastJoins, int[] headers, IntList pairs) {
    int top = dominators.parent(join);
    for (int block = from; block != top && lastJoins[block] != join; ) {
      lastJoins[block] = join;
      if (dominators.depth(headers[block]) > dominators.depth(top)) {
        block = headers[block];
        continue;
      }
      pairs.add(block);
      pairs.add(join);
      if (block != join && dominators.dominates(join, block)) {
        headers[block] = join;
      }
      block = dominators.parent(block);
    }
  }

  /** Empties {@code blocks}, which define a variable, and adds their joins below a scope. */
  void findJoins(IntList blocks, int scope, IntList joins) {
    visit++;
    while (!blocks.isEmpty()) {
      int block = blocks.pop();
      for (int i = 0; i < frontiers.count(block); i++) {
        int join = frontiers.get(block, i);
        if (visits[join] != visit && join != scope && dominators.dominates(scope, join)) {
          visits[join] = visit;
          joins.add(join);
          blocks.add(join);
        }
      }
    }
  }
}
