package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Uses;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.LongIntMap;
import java.util.BitSet;

/**
 * Induction variable simplification: gives a loop's counters their cheapest form: equal ones merge,
 * the exit tests the stepped value, and one that only counts runs towards zero.
 *
 * <pre>
 *   i = 0;                       =>   i = -n;
 *   do body; while (++i != n);        do body; while (++i != 0);
 * </pre>
 */
public final class TidyCounters {
  private final Body body;
  private final LoopNest nest;
  private final Builder out;
  private final int[] uses;
  private final LongIntMap counters = new LongIntMap();

  /** The values that no longer count from where the source's variable does. */
  private final BitSet shifted = new BitSet();

  private TidyCounters(LoopNest nest) {
    this.nest = nest;
    body = nest.body();
    out = new FoldingBuilder(body);
    uses = Uses.counts(body);
  }

  public static boolean run(Body body) {
    LoopNest nest = body.mayContain(Op.PHI) ? LoopNest.establish(body) : null;
    if (nest == null) {
      return false;
    }
    TidyCounters pass = new TidyCounters(nest);
    for (int loop : nest.innerFirst()) {
      pass.mergeEqualCounters(loop);
      Counter counter = Counter.testedIn(nest, loop, nest.latch(loop));
      if (counter != null) {
        pass.rewriteTest(loop, counter);
      }
    }
    Markers.forgetAll(body, pass.shifted);
    return true;
  }

  private void mergeEqualCounters(int loop) {
    counters.clear();
    for (int phi : nest.phis(loop)) {
      int next = body.incoming(phi, nest.latch(loop));
      if (!body.is(next, Op.ADD)
          || body.operand(next, 0) != phi
          || !nest.isInvariant(loop, body.operand(next, 1))) {
        continue;
      }
      long course = LongIntMap.key(body.incoming(phi, nest.preheader(loop)), body.operand(next, 1));
      int twin = counters.get(course);
      if (twin == NONE) {
        counters.put(course, phi);
      } else {
        int twinNext = body.incoming(twin, nest.latch(loop));
        body.setFlags(twinNext, body.flags(twinNext) & body.flags(next));
        uses[twin] += uses[phi];
        body.replace(phi, twin);
      }
    }
  }

  /** Whether a counter goes up by one, from a start that the loop's guard found below its bound. */
  private boolean meetsBound(int loop, Counter counter) {
    Condition below = counter.condition();
    Cfg cfg = nest.loops().dominators().cfg();
    int preheader = nest.preheader(loop);
    if ((below != Condition.SLT && below != Condition.ULT)
        || counter.step() != 1
        || counter.offset() != 1
        || cfg.predecessorCount(preheader) != 1) {
      return false;
    }
    int guard = cfg.predecessor(preheader, 0);
    int test = body.is(body.last(guard), Op.BRANCH) ? body.operand(body.last(guard), 0) : NONE;
    if (!body.is(test, Op.ICMP) || body.successor(guard, 0) == body.successor(guard, 1)) {
      return false;
    }
    Condition holds =
        body.successor(guard, 0) == preheader
            ? body.condition(test)
            : body.condition(test).inverse();
    int side = body.operand(test, 0) == counter.start() ? 0 : 1;
    return body.operand(test, side) == counter.start()
        && body.operand(test, 1 - side) == counter.bound()
        && (side == 0 ? holds : holds.swapped()) == below;
  }

  /**
   * ptxas unrolls only a loop that tests its counter after the step. Moving the bound could make it
   * wrap, so the counter starts one step back, and steps first. Returns the stepped value.
   */
  private int stepAtTop(int loop, Counter counter) {
    int preheader = nest.preheader(loop);
    out.before(body.last(preheader));
    int start = out.binaryWith(Op.ADD, counter.start(), -counter.step());
    Builder plain = new Builder(body);
    int phi = plain.phiFrom(nest.header(loop), start, preheader);
    plain.before(body.firstAfterPhis(nest.header(loop)));
    int stepped = plain.binaryWith(Op.ADD, phi, counter.step());
    body.addEdge(phi, stepped, nest.latch(loop));
    body.replace(counter.phi(), stepped);
    return stepped;
  }

  private void rewriteTest(int loop, Counter counter) {
    int latch = nest.latch(loop);
    int branch = body.last(latch);
    int phi = counter.phi();
    int next = body.incoming(phi, latch);
    int tested = counter.tested();
    int bound = counter.bound();
    boolean onlyCounts = uses[phi] + uses[next] == 3 && uses[body.operand(branch, 0)] == 1;
    Condition condition =
        onlyCounts && meetsBound(loop, counter) ? Condition.NE : counter.condition();
    if (condition == Condition.NE && body.type(phi).isInteger()) {
      out.before(body.last(nest.preheader(loop)));
      if (tested == phi) {
        bound = out.binaryWith(Op.ADD, bound, counter.step());
        tested = next;
        body.setFlags(next, 0);
      }
      if (tested == next && onlyCounts && !body.isConstant(bound)) {
        int entry = body.incomingIndex(phi, nest.preheader(loop));
        body.setOperand(phi, entry, out.binary(Op.SUB, counter.start(), bound));
        body.setFlags(next, 0);
        bound = body.zero(body.type(phi));
        shifted.set(phi);
        shifted.set(next);
      }
    }
    if (tested == phi && body.type(phi) == Type.I32 && uses[next] == 1) {
      tested = stepAtTop(loop, counter);
    }
    // ptxas unrolls only a loop whose branch is taken to go on.
    int exit = nest.exitFrom(loop, latch);
    Builder plain = new Builder(body);
    plain.before(branch);
    body.setOperand(branch, 0, plain.compare(condition, tested, bound));
    body.setSuccessor(latch, 0, nest.header(loop));
    body.setSuccessor(latch, 1, exit);
  }
}
