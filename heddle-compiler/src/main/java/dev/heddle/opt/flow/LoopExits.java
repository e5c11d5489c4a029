package dev.heddle.opt.flow;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Loops;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Op;
import dev.heddle.transform.Region;
import java.util.BitSet;

/**
 * Guards the joins at which loops end. If a path leads past such a join to the exit, the code on
 * that path leaves the loop with it. A thread that releases a spin lock there would first wait for
 * those that spin.
 */
final class LoopExits {
  private static final int LONGEST_PATH = 4;

  private final Cfg cfg;
  private final Body body;
  private final Loops loops;
  private final BitSet synchronising = new BitSet();

  /** By loop: how many edges leave it from its own blocks or from those of inner loops. */
  private final int[] exitCounts;

  LoopExits(Cfg cfg) {
    this.cfg = cfg;
    body = cfg.body();
    loops = cfg.dominators().loops();
    exitCounts = new int[loops.count() + 1];
    for (int rank = 0; rank < cfg.size(); rank++) {
      countExits(cfg.block(rank));
      if ((effects(cfg.block(rank)) & Effect.SYNCHRONISES) != 0) {
        synchronising.set(loops.loopOf(cfg.block(rank)));
      }
    }
    for (int loop = 1; loop <= loops.count(); loop++) {
      if (synchronising.get(loop)) {
        synchronising.set(loops.parent(loop));
      }
      exitCounts[loops.parent(loop)] += exitCounts[loop];
    }
  }

  /** An edge counts for its source's loop, and is taken off again for the loop that holds it. */
  private void countExits(int block) {
    for (int i = 0; i < body.successorCount(block); i++) {
      int target = body.successor(block, i);
      int loop = loops.loopOf(target);
      boolean enters = !loops.contains(loop, block);
      exitCounts[loops.loopOf(block)]++;
      exitCounts[enters ? loops.parent(loop) : loop]--;
    }
  }

  /** Where a block leaves its loop, if nothing else does and no thread waits there; or no block. */
  int onlyExitFrom(int block) {
    int loop = loops.loopOf(block);
    for (int i = 0; i < body.successorCount(block); i++) {
      if (!loops.contains(loop, body.successor(block, i))) {
        return exitCounts[loop] == 1 && !synchronising.get(loop)
            ? body.successor(block, i)
            : Body.NO_BLOCK;
      }
    }
    return Body.NO_BLOCK;
  }

  /** Whether the path from a predecessor through a join to a target may skip the join. */
  boolean mayBypass(int predecessor, int join, int target) {
    int loop = loops.loopOf(join);
    return loops.contains(loop, target)
        || !synchronising.get(loop)
        || (body.is(body.last(join), Op.BRANCH) && isQuiet(predecessor, loop));
  }

  /** Whether nothing with an effect lies between the last branch and the end of a block. */
  private boolean isQuiet(int end, int loop) {
    int block = end;
    for (int i = 0; i < LONGEST_PATH && body.is(body.last(block), Op.JUMP); i++) {
      if ((effects(block) & (Effect.SYNCHRONISES | Effect.WRITES)) != 0
          || cfg.predecessorCount(block) != 1) {
        return false;
      }
      block = cfg.predecessor(block, 0);
    }
    return body.is(body.last(block), Op.BRANCH)
        && loops.contains(loop, body.successor(block, 0))
        && loops.contains(loop, body.successor(block, 1));
  }

  private int effects(int block) {
    return Region.ofBlock(body, block).effects();
  }
}
