package dev.heddle.transform;

import static dev.heddle.ir.Body.ENTRY;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Effects;
import dev.heddle.analysis.Loops;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Op;
import java.util.Arrays;

/**
 * Blocks with one entry, for a {@link Cloner} to copy.
 *
 * @param blocks in reverse postorder, so with the entry first
 * @param reducible whether each cycle among them has one entry
 */
@SuppressWarnings("ArrayRecordComponent")
public record Region(Body body, int[] blocks, boolean reducible) {

  /** All the reachable blocks of a body. */
  public static Region of(Body body) {
    if (body.successorCount(ENTRY) == 0) {
      return ofBlock(body, ENTRY);
    }
    Cfg cfg = Cfg.of(body);
    int[] blocks = new int[cfg.size()];
    Arrays.setAll(blocks, cfg::block);
    return new Region(body, blocks, !cfg.isCyclic() || isReducible(cfg.dominators(), blocks));
  }

  public static Region ofBlock(Body body, int block) {
    return new Region(body, new int[] {block}, true);
  }

  public static Region ofLoop(Loops loops, int loop) {
    int[] blocks = new int[loops.blockCount(loop)];
    Arrays.setAll(blocks, index -> loops.block(loop, index));
    Dominators dominators = loops.dominators();
    return new Region(dominators.cfg().body(), blocks, isReducible(dominators, blocks));
  }

  public int entry() {
    return blocks[0];
  }

  /** The {@link Sizes size} of all the blocks. */
  public int size() {
    int size = 0;
    for (int block : blocks) {
      size += Sizes.ofBlock(body, block);
    }
    return size;
  }

  /** The {@link Effect}s of all instructions but the terminators and markers. */
  public int effects() {
    int effects = Effect.NONE;
    for (int block : blocks) {
      for (int value = body.first(block); value != body.last(block); value = body.next(value)) {
        effects |= body.is(value, Op.DEBUG_VALUE) ? Effect.NONE : Effects.of(body, value);
      }
    }
    return effects;
  }

  private static boolean isReducible(Dominators dominators, int[] blocks) {
    Cfg cfg = dominators.cfg();
    for (int block : blocks) {
      for (int i = 0; i < cfg.predecessorCount(block); i++) {
        int predecessor = cfg.predecessor(block, i);
        if (cfg.rank(predecessor) >= cfg.rank(block) && !dominators.dominates(block, predecessor)) {
          return false;
        }
      }
    }
    return true;
  }
}
