package dev.heddle.transform;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Op;
import dev.heddle.ir.Unroll;
import dev.heddle.util.IntList;

/**
 * CFG simplification: folds branches whose outcome is known, removes unreachable blocks, merges
 * straight runs of blocks and jumps past empty ones. It moves no instruction to other paths, so it
 * suits every level.
 *
 * <pre>
 *   a: x = f(); br true, b, c   =>   a: x = f(); ret x
 *   b: ret x
 *   c: ret 0
 * </pre>
 */
public final class CleanControlFlow {
  /** A round is linear, and another is needed only where it made some branch's outcome known. */
  private static final int ROUNDS = 4;

  private final Body body;
  private final Cfg cfg;

  /** For a block that was merged or jumped past, one more than the block that has its edges. */
  private final int[] replacements;

  private final int[] stamps;
  private int stamp;
  private boolean changed;

  private CleanControlFlow(Body body) {
    this.body = body;
    cfg = Cfg.of(body);
    replacements = new int[body.blockCount()];
    stamps = new int[body.blockCount()];
  }

  /** Also mends phis that still name blocks which no longer lead to them. */
  public static boolean run(Body body) {
    if (body.blockCount() == 1) {
      return false;
    }
    boolean changed = KnownBranches.fold(body);
    for (int round = 1; new CleanControlFlow(body).clean(); round++) {
      changed = true;
      if (round == ROUNDS || !KnownBranches.fold(body)) {
        break;
      }
    }
    return changed;
  }

  private boolean clean() {
    for (int block = 0; block < body.blockCount(); block++) {
      if (cfg.isReachable(block)) {
        prunePhis(block);
      } else if (body.first(block) != NONE) {
        ControlFlow.clear(body, block);
        changed = true;
      }
    }
    if (isSteppedThrough(body.function())) {
      return changed;
    }
    for (int rank = 0; rank < cfg.size(); rank++) {
      mergeSuccessors(cfg.block(rank));
    }
    IntList skipped = new IntList();
    for (int rank = cfg.size() - 1; rank >= 0; rank--) {
      skipEmptySuccessors(cfg.block(rank), skipped);
    }
    for (int i = 0; i < skipped.size(); i++) {
      removeSkipped(skipped.get(i));
    }
    if (changed) {
      ControlFlow.renamePredecessors(body, replacements);
    }
    return changed;
  }

  /** In a debug build, a jump may be all that a {@code break} has for a debugger to stop at. */
  private static boolean isSteppedThrough(Function function) {
    Metadata subprogram = function.subprogram();
    return function.hasAny(Attribute.OPT_NONE)
        && subprogram != null
        && subprogram.get(Metadata.Field.UNIT) instanceof Metadata unit
        && unit.isFullUnit();
  }

  private void prunePhis(int block) {
    if (body.unroll(block) != Unroll.UNSTATED && !cfg.isCycleHeader(block)) {
      body.setUnroll(block, Unroll.UNSTATED);
    }
    int predecessors = cfg.predecessorCount(block);
    for (int phi = body.first(block); body.is(phi, Op.PHI); phi = body.next(phi)) {
      if (body.operandCount(phi) > predecessors) {
        removeStaleEntries(phi, block);
      }
      if (predecessors == 1) {
        body.replace(phi, body.operand(phi, 0));
        changed = true;
      }
    }
  }

  private void removeStaleEntries(int phi, int block) {
    stamp++;
    for (int i = 0; i < cfg.predecessorCount(block); i++) {
      stamps[cfg.predecessor(block, i)] = stamp;
    }
    for (int i = body.operandCount(phi) - 1; i >= 0; i--) {
      if (stamps[body.incomingBlock(phi, i)] != stamp) {
        body.removeEdge(phi, i);
      }
    }
    changed = true;
  }

  private void mergeSuccessors(int block) {
    while (body.is(body.last(block), Op.JUMP)) {
      int successor = body.successor(block, 0);
      if (cfg.predecessorCount(successor) != 1) {
        return;
      }
      body.remove(body.last(block));
      while (body.first(successor) != NONE) {
        body.place(body.first(successor), block, NONE);
      }
      replacements[successor] = block + 1;
      changed = true;
    }
  }

  /**
   * A phi has one entry for a predecessor, so a block gains no second edge to a block with phis.
   */
  private void skipEmptySuccessors(int block, IntList skipped) {
    int count = body.successorCount(block);
    stamp++;
    for (int i = 0; i < count; i++) {
      stamps[body.successor(block, i)] = stamp;
    }
    for (int i = 0; i < count; i++) {
      int empty = body.successor(block, i);
      if (!isSkippable(empty)) {
        continue;
      }
      int target = body.successor(empty, 0);
      boolean free = cfg.predecessorCount(empty) == 1 && stamps[target] != stamp;
      if (replacements[empty] == 0 && (free || !body.is(body.first(target), Op.PHI))) {
        replacements[empty] = block + 1;
        stamps[target] = stamp;
        skipped.add(empty);
      }
      if (replacements[empty] != 0) {
        body.setSuccessor(block, i, target);
        changed = true;
      }
    }
  }

  /** Loops keep their header, their preheader and the block in which their paths meet again. */
  private boolean isSkippable(int block) {
    if (!body.is(Markers.skip(body, body.first(block)), Op.JUMP) || cfg.isCycleHeader(block)) {
      return false;
    }
    int target = body.successor(block, 0);
    boolean backwards = cfg.rank(target) <= cfg.rank(block);
    return backwards ? cfg.predecessorCount(block) == 1 : !cfg.isCycleHeader(target);
  }

  private void removeSkipped(int block) {
    Markers.moveAsUnknown(body, block, body.successor(block, 0));
    ControlFlow.clear(body, block);
  }
}
