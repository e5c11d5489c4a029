package dev.heddle.opt.loop;

import dev.heddle.analysis.BranchFacts;
import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.util.IntList;

/**
 * Limits how often a loop runs whose trip count only run time tells, as with {@code i < 8 && i <
 * n}, {@code i < min(n, 8)} or a counter that starts at the thread's index.
 */
final class TripLimit {
  static final long NONE = Long.MAX_VALUE;

  /** No counter of 32 bits or more wraps below this, whatever its step. */
  private static final long LARGEST = 1 << 30;

  private TripLimit() {}

  /** How many times the loop's header runs at most, or {@link #NONE}. */
  static long of(LoopNest nest, int loop) {
    Body body = nest.body();
    IntList exiting = nest.exiting(loop);
    BranchFacts facts = new BranchFacts(nest.loops().dominators(), /* comparisons= */ false);
    long limit = NONE;
    for (int i = 0; i < exiting.size(); i++) {
      int block = exiting.get(i);
      if (nest.loops().dominators().dominates(block, nest.latch(loop))) {
        int inside = body.successor(block, 0) == nest.exitFrom(loop, block) ? 1 : 0;
        for (int test : facts.decidedOn(block, body.successor(block, inside)).toArray()) {
          Counter counter = Counter.of(nest, loop, test >= 0 ? test : ~test, test >= 0);
          if (counter != null && rises(body, counter)) {
            limit = Math.min(limit, ofCounter(body, counter));
          }
        }
      }
    }
    return limit;
  }

  private static boolean rises(Body body, Counter counter) {
    return counter.step() > 0
        && counter.approachesBound()
        && !counter.condition().isEquality()
        && body.type(counter.phi()).isInteger()
        && body.type(counter.phi()).bits() >= Integer.SIZE;
  }

  private static long ofCounter(Body body, Counter counter) {
    long highestStart = KnownBits.possibleOnes(body, counter.start());
    long bound = highest(body, counter.bound(), counter.condition().isSigned());
    if (!isSmall(highestStart) || !isSmall(counter.offset()) || !isSmall(bound)) {
      return NONE;
    }
    long first = counter.offset() + (body.isConstant(counter.start()) ? highestStart : 0);
    long end = bound + (counter.condition().holdsFor(Condition.EQUAL) ? 1 : 0);
    return Math.ceilDiv(Math.max(end - first, 0), counter.step()) + 1;
  }

  private static long highest(Body body, int bound, boolean signed) {
    boolean capped =
        body.is(bound, signed ? Op.SMIN : Op.UMIN) && body.isConstant(body.operand(bound, 1));
    return KnownBits.possibleOnes(body, capped ? body.operand(bound, 1) : bound);
  }

  private static boolean isSmall(long number) {
    return number >= 0 && number < LARGEST;
  }
}
