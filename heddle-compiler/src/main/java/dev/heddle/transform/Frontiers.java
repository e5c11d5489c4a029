package dev.heddle.transform;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;
import org.jspecify.annotations.Nullable;

/**
 * Finds the joins where different definitions may meet: iterated dominance frontiers. A block lists
 * only the innermost of the loop headers in its frontier, which lists the next. Else a deep nest of
 * loops would take quadratic space. Where the frontiers are still too large, as in a long ladder of
 * side exits, every join counts as one where definitions meet.
 */
final class Frontiers {
  /** The entries that the frontiers may have, besides so many for each block. */
  private static final long BUDGET = 1 << 18;

  private static final long BUDGET_PER_BLOCK = 16;

  private final Dominators dominators;

  /** Null if they are over the budget. */
  private final @Nullable IntGroups frontiers;

  private final int[] visits;
  private int visit;

  Frontiers(Dominators dominators) {
    this.dominators = dominators;
    Cfg cfg = dominators.cfg();
    visits = new int[cfg.body().blockCount()];
    int[] lastJoins = new int[visits.length];
    int[] headers = new int[visits.length];
    IntList pairs = new IntList();
    long budget = 2 * (BUDGET + BUDGET_PER_BLOCK * cfg.size());
    for (int rank = cfg.size() - 1; rank > 0 && pairs.size() <= budget; rank--) {
      for (int i = 0; i < cfg.predecessorCount(cfg.block(rank)); i++) {
        climb(cfg.predecessor(cfg.block(rank), i), cfg.block(rank), lastJoins, headers, pairs);
      }
    }
    frontiers = pairs.size() <= budget ? new IntGroups(visits.length, pairs) : null;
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
    if (frontiers == null) {
      if (!blocks.isEmpty()) {
        addAllJoins(scope, joins);
      }
      blocks.clear();
      return;
    }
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

  private void addAllJoins(int scope, IntList joins) {
    Cfg cfg = dominators.cfg();
    for (int rank = cfg.rank(scope) + 1; rank < cfg.size(); rank++) {
      int block = cfg.block(rank);
      if (cfg.predecessorCount(block) > 1 && dominators.dominates(scope, block)) {
        joins.add(block);
      }
    }
  }
}
