package dev.heddle.opt.flow;

import static dev.heddle.ir.Body.ENTRY;
import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Effects;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Op;
import dev.heddle.opt.Costs;
import dev.heddle.transform.Cloner;
import dev.heddle.transform.ControlFlow;
import dev.heddle.transform.Region;
import dev.heddle.transform.Sizes;
import dev.heddle.transform.Spills;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Jump threading: a predecessor that already knows the outcome of a join's branch skips the join,
 * as after inlining a function that returns an option or a status. Threads that met in the join and
 * went on together must still do so. Hence an edge skips the join only if no other edge into the
 * join can lead to the same target.
 *
 * <pre>
 *   a: br j                        =>   a: br yes
 *   j: c = phi [true, a], [x, b]        j: br x, yes, no
 *      br c, yes, no
 * </pre>
 */
public final class BypassJoins {
  private static final int WIDEST_JOIN = 16;
  private static final int LONGEST_JOIN = 24;
  private static final int LONGEST_PATH = 3;

  private final Body body;
  private final Cfg cfg;
  private @Nullable Cloner cloner;
  private @Nullable LoopExits exits;
  private final List<Region> joins = new ArrayList<>();
  private final BitSet chosen = new BitSet();

  /** Triples of an index in {@link #joins}, a predecessor that gets a copy, and where that goes. */
  private final IntList bypasses = new IntList();

  private BypassJoins(Body body) {
    this.body = body;
    cfg = Cfg.of(body);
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
    for (int i = 0; i < bypasses.size(); i += 3) {
      int copy = cloner().copyForEdge(joins.get(bypasses.get(i)), bypasses.get(i + 1));
      ControlFlow.replaceWithJump(body, copy, bypasses.get(i + 2));
    }
    spills.restore();
    return true;
  }

  private boolean isCandidate(int block) {
    int count = cfg.predecessorCount(block);
    if (body.successorCount(block) < 2
        || body.successorCount(block) > WIDEST_JOIN
        || count > WIDEST_JOIN
        || !body.is(body.first(block), Op.PHI)
        || !(dependsOnEdge(body.operand(body.last(block), 0), block)
            || settledTarget(cfg.predecessor(block, 0), block) != NO_BLOCK)) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      int predecessor = cfg.predecessor(block, i);
      if (cfg.rank(predecessor) >= cfg.rank(block) || chosen.get(predecessor)) {
        return false;
      }
    }
    return isSmallAndHarmless(block);
  }

  /** The target that an earlier branch on the join's own condition settles for an edge, if any. */
  private int settledTarget(int predecessor, int join) {
    int condition = body.operand(body.last(join), 0);
    int block = predecessor;
    int next = join;
    for (int i = 0; i < LONGEST_PATH && body.is(body.last(join), Op.BRANCH); i++) {
      if (body.is(body.last(block), Op.BRANCH)
          && body.operand(body.last(block), 0) == condition
          && body.successor(block, 0) != body.successor(block, 1)) {
        return body.successor(join, body.successor(block, 0) == next ? 0 : 1);
      }
      if (cfg.predecessorCount(block) != 1) {
        break;
      }
      next = block;
      block = cfg.predecessor(block, 0);
    }
    return NO_BLOCK;
  }

  /** Whether a value is a few operations on a phi of the block that has a constant entry. */
  private boolean dependsOnEdge(int condition, int block) {
    int value = condition;
    for (int i = 0; i < Costs.BYPASSED_JOIN_SIZE && body.block(value) == block; i++) {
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
      if (size > Costs.BYPASSED_JOIN_SIZE
          || length > LONGEST_JOIN
          || (Effects.of(body, value) & Effect.SYNCHRONISES) != 0) {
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
    int before = bypasses.size();
    boolean endsLoop = isOneOfLoopTests(block, targets);
    for (int i = 0; i < count; i++) {
      if (endsLoop && targets[i] == NO_BLOCK) {
        continue;
      }
      if (!mayBypass(cfg.predecessor(block, i), block, targets[i])) {
        bypasses.truncate(before);
        return;
      }
      if (endsLoop || goesAlone(targets, i)) {
        bypasses.add(joins.size());
        bypasses.add(cfg.predecessor(block, i));
        bypasses.add(targets[i]);
      }
    }
    if (bypasses.size() > before) {
      joins.add(join);
      chosen.set(block);
    }
  }

  /** One edge that is unknown, or must stay, keeps all the others from bypassing the join. */
  private boolean mayBypass(int predecessor, int join, int target) {
    if (target == NO_BLOCK || !cfg.isCyclic()) {
      return target != NO_BLOCK;
    }
    return exits().mayBypass(predecessor, join, target);
  }

  /**
   * Whether the join ends the test of a {@code while (a && p[i])}, which cannot become one branch.
   * One edge decides there, and the others leave by the loop's only exit, where threads meet
   * anyway.
   */
  private boolean isOneOfLoopTests(int join, int[] targets) {
    int exit = cfg.isCyclic() ? exits().onlyExitFrom(join) : NO_BLOCK;
    int deciding = NO_BLOCK;
    for (int i = 0; i < targets.length && exit != NO_BLOCK; i++) {
      if (targets[i] == NO_BLOCK && deciding == NO_BLOCK) {
        deciding = cfg.predecessor(join, i);
      } else if (targets[i] != exit) {
        return false;
      }
    }
    return deciding != NO_BLOCK && (Region.ofBlock(body, deciding).effects() & Effect.READS) != 0;
  }

  private LoopExits exits() {
    if (exits == null) {
      exits = new LoopExits(cfg);
    }
    return exits;
  }

  private static boolean goesAlone(int[] targets, int edge) {
    for (int other = 0; other < targets.length; other++) {
      if (other != edge && targets[other] == targets[edge]) {
        return false;
      }
    }
    return true;
  }

  /** Where the join sends the threads of one predecessor, found by folding a copy; or no block. */
  private int targetAfter(Region join, int predecessor) {
    int copy = cloner().copyAsEntered(join, predecessor);
    int target =
        body.successorCount(copy) == 1
            ? body.successor(copy, 0)
            : settledTarget(predecessor, join.entry());
    cloner().abandon(join);
    ControlFlow.clear(body, copy);
    return target;
  }

  private Cloner cloner() {
    if (cloner == null) {
      cloner = new Cloner(body, new FoldingBuilder(body));
    }
    return cloner;
  }
}
