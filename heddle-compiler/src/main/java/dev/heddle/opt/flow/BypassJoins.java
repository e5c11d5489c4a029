package dev.heddle.opt.flow;

import static dev.heddle.ir.Body.ENTRY;
import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Effects;
import dev.heddle.analysis.Loops;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Blocks;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Op;
import dev.heddle.opt.ssa.Cloner;
import dev.heddle.opt.ssa.Region;
import dev.heddle.opt.ssa.Sizes;
import dev.heddle.opt.ssa.Spills;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Removes a join whose only work is to sort threads by the way they came, as after inlining a
 * function that returns an option or a status. Threads that met in the join and went on together
 * must still do so. Hence a way is taken past the join only if no other leads to the same place.
 */
public final class BypassJoins {
  private static final int LARGEST_JOIN = 4;
  private static final int WIDEST_JOIN = 16;
  private static final int LONGEST_JOIN = 24;

  private final Body body;
  private final Cfg cfg;
  private @Nullable Cloner cloner;
  private @Nullable Loops loops;
  private final BitSet synchronising = new BitSet();
  private final List<Region> joins = new ArrayList<>();
  private final BitSet chosen = new BitSet();

  /** Pairs of an index in {@link #joins} and a predecessor that gets its own copy of that. */
  private final IntList ways = new IntList();

  private BypassJoins(Body body) {
    this.body = body;
    cfg = new Cfg(body);
  }

  public static boolean run(Body body) {
    return body.successorCount(ENTRY) > 0 && body.mayContain(Op.PHI) && new BypassJoins(body).run();
  }

  private boolean run() {
    for (int rank = 1; rank < cfg.size(); rank++) {
      if (isCandidate(cfg.block(rank))) {
        choose(Region.ofBlock(body, cfg.block(rank)));
      }
    }
    if (joins.isEmpty()) {
      return false;
    }
    Spills spills = new Spills(body, joins);
    for (int i = 0; i < ways.size(); i += 2) {
      cloner().copyForEdge(joins.get(ways.get(i)), ways.get(i + 1));
    }
    spills.restore();
    return true;
  }

  private boolean isCandidate(int block) {
    int count = cfg.predecessorCount(block);
    if (body.successorCount(block) < 2
        || body.successorCount(block) > WIDEST_JOIN
        || count > WIDEST_JOIN
        || !dependsOnWay(body.operand(body.last(block), 0), block)) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      int predecessor = cfg.predecessor(block, i);
      if (cfg.rank(predecessor) >= cfg.rank(block) || chosen.get(predecessor)) {
        return false;
      }
    }
    return isSmallAndHarmless(block) && !(cfg.isCyclic() && endsSynchronisingLoop(block));
  }

  /**
   * The code on a way to the exit would leave the loop with it. If that releases a spin lock, the
   * thread that holds the lock would first wait for those that spin.
   */
  private boolean endsSynchronisingLoop(int block) {
    if (loops == null) {
      loops = new Loops(new Dominators(cfg));
      findSynchronisingLoops(loops);
    }
    int loop = loops.loopOf(block);
    boolean exits = false;
    for (int i = 0; i < body.successorCount(block); i++) {
      exits |= !loops.contains(loop, body.successor(block, i));
    }
    return exits && synchronising.get(loop);
  }

  private void findSynchronisingLoops(Loops all) {
    for (int rank = 0; rank < cfg.size(); rank++) {
      if ((Region.ofBlock(body, cfg.block(rank)).effects() & Effect.SYNCHRONISES) != 0) {
        synchronising.set(all.loopOf(cfg.block(rank)));
      }
    }
    for (int loop = 1; loop <= all.count(); loop++) {
      if (synchronising.get(loop)) {
        synchronising.set(all.parent(loop));
      }
    }
  }

  /** Whether a value is a few operations on a phi of the block that has a constant entry. */
  private boolean dependsOnWay(int condition, int block) {
    int value = condition;
    for (int i = 0; i < LARGEST_JOIN && body.block(value) == block; i++) {
      if (body.is(value, Op.PHI)) {
        return hasConstantEntry(value);
      }
      value = body.operandCount(value) > 0 ? body.operand(value, 0) : NONE;
    }
    return false;
  }

  private boolean hasConstantEntry(int phi) {
    for (int i = 0; i < body.operandCount(phi); i++) {
      if (body.isConstant(body.operand(phi, i))) {
        return true;
      }
    }
    return false;
  }

  private boolean isSmallAndHarmless(int block) {
    int size = 0;
    int length = 0;
    int end = body.last(block);
    for (int value = body.firstAfterPhis(block); value != end; value = body.next(value)) {
      boolean marker = body.is(value, Op.DEBUG_VALUE);
      size += Sizes.of(body, value);
      length += marker ? 0 : 1;
      if (size > LARGEST_JOIN || length > LONGEST_JOIN || Effects.isConvergent(body, value)) {
        return false;
      }
    }
    return true;
  }

  private void choose(Region join) {
    int block = join.entry();
    int count = cfg.predecessorCount(block);
    int[] targets = new int[count];
    Arrays.setAll(targets, i -> targetAfter(join, cfg.predecessor(block, i)));
    int before = ways.size();
    for (int i = 0; i < count; i++) {
      if (goesAlone(targets, i)) {
        ways.add(joins.size());
        ways.add(cfg.predecessor(block, i));
      }
    }
    if (ways.size() > before) {
      joins.add(join);
      chosen.set(block);
    }
  }

  private static boolean goesAlone(int[] targets, int way) {
    for (int other = 0; other < targets.length; other++) {
      if (targets[other] == NO_BLOCK || (other != way && targets[other] == targets[way])) {
        return false;
      }
    }
    return true;
  }

  /** Where the join sends the threads of one predecessor, found by folding a copy; or no block. */
  private int targetAfter(Region join, int predecessor) {
    int copy = cloner().copyAsEntered(join, predecessor);
    int target = body.successorCount(copy) == 1 ? body.successor(copy, 0) : NO_BLOCK;
    cloner().abandon(join);
    Blocks.clear(body, copy);
    return target;
  }

  private Cloner cloner() {
    if (cloner == null) {
      cloner = new Cloner(body, new FoldingBuilder(body));
    }
    return cloner;
  }
}
