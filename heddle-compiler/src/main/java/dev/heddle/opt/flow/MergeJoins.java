package dev.heddle.opt.flow;

import static dev.heddle.ir.Body.ENTRY;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Uses;
import dev.heddle.ir.Body;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import dev.heddle.transform.CleanControlFlow;
import dev.heddle.transform.ControlFlow;

/**
 * Block merging: makes one join of two where the first only passes values on to the second, as at
 * the end of nested ifs. ptxas would make threads wait for each other in both, though nothing lies
 * between.
 *
 * <pre>
 *   j: p = phi [x, a], [y, b]; br k   =>   k: q = phi [x, a], [y, b], [z, c]
 *   k: q = phi [p, j], [z, c]
 * </pre>
 */
public final class MergeJoins {
  /** Phis are searched linearly, so no wider join is made. */
  private static final int WIDEST_JOIN = 32;

  private final Body body;
  private final Cfg cfg;
  private final int[] uses;

  private MergeJoins(Body body) {
    this.body = body;
    cfg = Cfg.of(body);
    uses = Uses.counts(body);
  }

  public static boolean run(Body body) {
    if (body.successorCount(ENTRY) == 0 || !body.mayContain(Op.PHI)) {
      return false;
    }
    MergeJoins pass = new MergeJoins(body);
    boolean changed = false;
    // Last ones first, so that a block's predecessors are still those that the analysis found.
    for (int rank = pass.cfg.size() - 1; rank > 0; rank--) {
      int block = pass.cfg.block(rank);
      if (pass.onlyPassesOn(block)) {
        pass.merge(block, body.successor(block, 0));
        changed = true;
      }
    }
    if (changed) {
      CleanControlFlow.run(body);
    }
    return changed;
  }

  private boolean onlyPassesOn(int block) {
    if (!body.is(Markers.skip(body, body.firstAfterPhis(block)), Op.JUMP)) {
      return false;
    }
    int target = body.successor(block, 0);
    int phi = body.first(target);
    return body.is(phi, Op.PHI)
        && body.operandCount(phi) + cfg.predecessorCount(block) <= WIDEST_JOIN
        && !cfg.isCycleHeader(block)
        && !cfg.isCycleHeader(target)
        && phisOnlyFeed(block, target)
        && entriesAgree(block, target);
  }

  private boolean phisOnlyFeed(int block, int target) {
    int unexplained = 0;
    for (int phi = body.first(block); body.is(phi, Op.PHI); phi = body.next(phi)) {
      unexplained += uses[phi];
    }
    for (int phi = body.first(target); body.is(phi, Op.PHI); phi = body.next(phi)) {
      unexplained -= body.block(body.incoming(phi, block)) == block ? 1 : 0;
    }
    return unexplained == 0;
  }

  /** A predecessor of both blocks must bring the same values either way. */
  private boolean entriesAgree(int block, int target) {
    for (int i = 0; i < cfg.predecessorCount(block); i++) {
      int from = cfg.predecessor(block, i);
      for (int phi = body.first(target); body.is(phi, Op.PHI); phi = body.next(phi)) {
        int index = body.incomingIndex(phi, from);
        if (index >= 0 && body.operand(phi, index) != passedOn(phi, block, from)) {
          return false;
        }
      }
    }
    return true;
  }

  private int passedOn(int phi, int block, int from) {
    int value = body.incoming(phi, block);
    return body.block(value) == block ? body.incoming(value, from) : value;
  }

  private void merge(int join, int target) {
    for (int i = 0; i < cfg.predecessorCount(join); i++) {
      int from = cfg.predecessor(join, i);
      for (int phi = body.first(target); body.is(phi, Op.PHI); phi = body.next(phi)) {
        if (body.incomingIndex(phi, from) < 0) {
          int value = passedOn(phi, join, from);
          body.addEdge(phi, value, from);
          uses[value]++;
        }
      }
      ControlFlow.redirect(body, from, join, target);
    }
    for (int phi = body.first(join); body.is(phi, Op.PHI); phi = body.next(phi)) {
      for (int i = 0; i < body.operandCount(phi); i++) {
        uses[body.operand(phi, i)]--;
      }
    }
    Markers.moveAsUnknown(body, join, target);
  }
}
