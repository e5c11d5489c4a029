package dev.heddle.analysis;

import dev.heddle.util.IntList;

/**
 * The natural loops of a body. A loop is a number from 1; an inner loop has a lower number than the
 * loops around it. A cycle with several entries is no loop.
 */
public final class Loops {
  /** Outside every loop. */
  public static final int NO_LOOP = 0;

  private final Dominators dominators;
  private final int[] innermost;
  private final IntList headers = new IntList();
  private final IntList parents = new IntList();
  private final int[] depths;
  private final int[] starts;
  private final int[] sizes;
  private final int[] layout;
  private final int[] places;

  Loops(Dominators dominators) {
    this.dominators = dominators;
    Cfg cfg = dominators.cfg();
    innermost = new int[cfg.searchParents.length];
    headers.add(0);
    parents.add(NO_LOOP);
    if (cfg.isCyclic()) {
      discover(cfg);
    }
    depths = new int[headers.size()];
    starts = new int[headers.size()];
    sizes = new int[headers.size()];
    layout = new int[cfg.size()];
    places = new int[innermost.length];
    layOut(cfg);
  }

  public Dominators dominators() {
    return dominators;
  }

  /** The number of loops, and so the highest loop. */
  public int count() {
    return headers.size() - 1;
  }

  /** The innermost loop around a block. A block made after this analysis is in none. */
  public int loopOf(int block) {
    return block < innermost.length ? innermost[block] : NO_LOOP;
  }

  public int header(int loop) {
    return headers.get(loop);
  }

  public int parent(int loop) {
    return parents.get(loop);
  }

  /** 1 for an outermost loop, and 0 for none. */
  public int depth(int loop) {
    return depths[loop];
  }

  public boolean contains(int loop, int block) {
    return block >= 0
        && dominators.cfg().isReachable(block)
        && Integer.compareUnsigned(places[block] - starts[loop], sizes[loop]) < 0;
  }

  /** The blocks of a loop, its inner loops' included. For no loop, all reachable blocks. */
  public int blockCount(int loop) {
    return sizes[loop];
  }

  /** The blocks come in a reverse postorder in which every loop is contiguous, header first. */
  public int block(int loop, int index) {
    return layout[starts[loop] + index];
  }

  private void discover(Cfg cfg) {
    IntList outermost = new IntList();
    outermost.add(NO_LOOP);
    IntList work = new IntList();
    for (int rank = cfg.size() - 1; rank > 0; rank--) {
      int header = cfg.block(rank);
      for (int i = 0; i < cfg.predecessorCount(header); i++) {
        if (dominators.dominates(header, cfg.predecessor(header, i))) {
          work.add(cfg.predecessor(header, i));
        }
      }
      if (!work.isEmpty()) {
        int loop = headers.size();
        headers.add(header);
        parents.add(NO_LOOP);
        outermost.add(loop);
        innermost[header] = loop;
        collect(cfg, loop, work, outermost);
      }
    }
  }

  /** Walks back from the latches, stepping over whole inner loops. */
  private void collect(Cfg cfg, int loop, IntList work, IntList outermost) {
    while (!work.isEmpty()) {
      int block = work.pop();
      if (innermost[block] == NO_LOOP) {
        innermost[block] = loop;
      } else {
        int inner = innermost[block];
        while (outermost.get(inner) != inner) {
          outermost.set(inner, outermost.get(outermost.get(inner)));
          inner = outermost.get(inner);
        }
        if (inner == loop) {
          continue;
        }
        parents.set(inner, loop);
        outermost.set(inner, loop);
        block = header(inner);
      }
      for (int i = 0; i < cfg.predecessorCount(block); i++) {
        work.add(cfg.predecessor(block, i));
      }
    }
  }

  private void layOut(Cfg cfg) {
    for (int rank = 0; rank < cfg.size(); rank++) {
      sizes[innermost[cfg.block(rank)]]++;
    }
    for (int loop = 1; loop <= count(); loop++) {
      sizes[parent(loop)] += sizes[loop];
    }
    int[] free = new int[headers.size()];
    for (int rank = 0; rank < cfg.size(); rank++) {
      int block = cfg.block(rank);
      int loop = innermost[block];
      if (loop != NO_LOOP && header(loop) == block) {
        depths[loop] = depths[parent(loop)] + 1;
        starts[loop] = free[parent(loop)];
        free[loop] = starts[loop];
        free[parent(loop)] += sizes[loop];
      }
      places[block] = free[loop]++;
      layout[places[block]] = block;
    }
  }
}
