package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Op;
import dev.heddle.ir.Unroll;
import dev.heddle.opt.Costs;
import dev.heddle.opt.Plan;
import dev.heddle.transform.Cloner;
import dev.heddle.transform.ControlFlow;
import dev.heddle.transform.Region;
import dev.heddle.transform.Spills;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Partial and run-time unrolling: puts several iterations of a small loop, or as many as {@code
 * #pragma unroll} asks for, into one. Where the trip count is unknown the loop itself stays, and
 * runs the iterations that are left.
 *
 * <pre>
 *   for (; i != n; i++) f(i);   =>   for (; two are left; i += 2) { f(i); f(i + 1); }
 *                                    for (; i != n; i++) f(i);
 * </pre>
 */
public final class UnrollPartly {

  /** The most that a pragma with a count can ask for. */
  private static final int COUNTED_SIZE = 1 << 14;

  /** The test and the branch, which the copies share. */
  private static final int OVERHEAD = 2;

  private static final int GROWTH = 1 << 19;

  /** What happens to the test between two copies. */
  private enum Tests {
    /** The number of copies divides the trip count. */
    NEEDLESS,
    /** One test says that all copies will run. */
    COMBINED,
    KEPT
  }

  private record Choice(int loop, Region region, int copies, Tests tests) {}

  private final LoopNest nest;
  private final Body body;
  private final Builder builder;
  private final Cloner cloner;

  /** Whether a loop with a count waits for another round, since one inside it is being unrolled. */
  private boolean postponed;

  private UnrollPartly(LoopNest nest) {
    this.nest = nest;
    body = nest.body();
    builder = new FoldingBuilder(body);
    cloner = new Cloner(body, builder);
  }

  /** Unless the plan unrolls unasked, it unrolls only where a pragma gives a count. */
  public static boolean run(Body body, Plan plan) {
    boolean changed = false;
    for (LoopNest nest = LoopNest.establish(body); nest != null; ) {
      UnrollPartly round = new UnrollPartly(nest);
      changed |= round.unrollAll(plan.unrollsUnasked() && !changed);
      nest = round.postponed ? LoopNest.establish(body) : null;
    }
    return changed;
  }

  private boolean unrollAll(boolean unasked) {
    List<Choice> choices = new ArrayList<>();
    BitSet hasInner = new BitSet();
    BitSet aroundChoice = new BitSet();
    long growth = 0;
    for (int loop : nest.innerFirst()) {
      boolean wanted = body.unroll(nest.header(loop)) > 1 || (unasked && !hasInner.get(loop));
      postponed |= wanted && aroundChoice.get(loop);
      Choice choice = wanted && !aroundChoice.get(loop) && growth < GROWTH ? choose(loop) : null;
      if (choice != null) {
        choices.add(choice);
        growth += (long) choice.copies * choice.region.size();
      }
      hasInner.set(nest.loops().parent(loop));
      if (choice != null || aroundChoice.get(loop)) {
        aroundChoice.set(nest.loops().parent(loop));
      }
    }
    if (choices.isEmpty()) {
      return false;
    }
    Spills spills = new Spills(body, choices.stream().map(Choice::region).toList());
    choices.forEach(this::unroll);
    spills.restore();
    return true;
  }

  private @Nullable Choice choose(int loop) {
    int request = body.unroll(nest.header(loop));
    if (request == Unroll.NEVER || request == Unroll.FULL) {
      return null;
    }
    Region region = Region.ofLoop(nest.loops(), loop);
    boolean requested = request > 1 || request == Unroll.ENABLE;
    int size = Math.max(region.size() - OVERHEAD, 1);
    int fitting =
        ((request > 1
                    ? COUNTED_SIZE
                    : requested ? Costs.PARTLY_UNROLLED_SIZE_IF_ASKED : Costs.PARTLY_UNROLLED_SIZE)
                - OVERHEAD)
            / size;
    if (!region.reducible() || (!requested && isBestLeft(region))) {
      return null;
    }
    Counter counter = counter(loop);
    long trips = counter == null ? Counter.UNKNOWN : counter.trips(body);
    int copies = Math.min(fitting, request > 1 ? request : Costs.PARTLY_UNROLLED_COPIES);
    if (request <= 1) {
      copies = trips == Counter.UNKNOWN ? Integer.highestOneBit(copies) : divisor(trips, copies);
    }
    if (copies < 2) {
      return null;
    }
    if (trips != Counter.UNKNOWN && trips % copies == 0) {
      return new Choice(loop, region, copies, Tests.NEEDLESS);
    }
    if (counter != null && request != Unroll.NO_REMAINDER && mayCombine(counter, region, copies)) {
      return new Choice(loop, region, copies, Tests.COMBINED);
    }
    return request > 1 ? new Choice(loop, region, copies, Tests.KEPT) : null;
  }

  /** A bound from an earlier loop may be spilled, and then is no longer known before this one. */
  private @Nullable Counter counter(int loop) {
    Counter counter = Counter.testedIn(nest, loop, nest.latch(loop));
    int home = counter == null ? NO_BLOCK : body.block(counter.bound());
    return home == NO_BLOCK || nest.loops().contains(nest.loops().loopOf(home), nest.header(loop))
        ? counter
        : null;
  }

  /** Beside a call or an atomic, the loop's own overhead is nothing. */
  private boolean isBestLeft(Region region) {
    for (int block : region.blocks()) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (body.is(value, Op.CALL)
            || body.is(value, Op.ATOMIC_RMW)
            || body.is(value, Op.CMPXCHG)) {
          return true;
        }
      }
    }
    return body.function().hasAny(Attribute.OPT_SIZE)
        || nest.exiting(nest.loops().loopOf(region.entry())).size() > 1;
  }

  /** The largest divisor of the trip count that is no larger than a limit. */
  private static int divisor(long trips, int limit) {
    int divisor = limit;
    while (divisor > 1 && trips % divisor != 0) {
      divisor--;
    }
    return divisor;
  }

  /** Threads that went on together would part, some in the copies and some in the remainder. */
  private boolean mayCombine(Counter counter, Region region, int copies) {
    long span = Math.abs(counter.step()) * copies;
    return counter.approachesBound()
        && Long.compareUnsigned(span, body.type(counter.phi()).mask() >>> 1) < 0
        && (region.effects() & Effect.CONVERGENT) == 0;
  }

  private void unroll(Choice choice) {
    int preheader = nest.preheader(choice.loop);
    int latch = nest.latch(choice.loop);
    int[] phis = nest.phis(choice.loop);
    Counter counter = choice.tests == Tests.COMBINED ? counter(choice.loop) : null;
    int header = body.newBlock();
    builder.before(body.last(preheader));
    int[] carried = new int[phis.length];
    Arrays.setAll(carried, i -> builder.phi(header, body.type(phis[i]), 2));
    addEntries(carried, nest.incoming(phis, preheader), preheader);
    int end = counter == null ? header : body.newBlock();
    int[] values = copyIterations(choice, carried, header, end);
    if (counter == null) {
      // Folding may have shown that the last copy always leaves.
      if (cloner.keptEdge(latch, choice.region.entry())) {
        addEntries(carried, values, cloner.copyOfBlock(latch));
      }
      body.setSuccessor(preheader, 0, header);
    } else {
      addEntries(carried, values, end);
      connectRemainder(choice, counter, header, end);
    }
    cloner.finish(choice.region);
    // ptxas may put more loads in flight by unrolling the copies again, unless a count was given.
    body.setUnroll(header, body.unroll(choice.region.entry()) > 1 ? Unroll.NEVER : Unroll.UNSTATED);
    body.setUnroll(choice.region.entry(), Unroll.NEVER);
  }

  /** Returns the values of the loop's phis after the last copy, which goes on to {@code end}. */
  private int[] copyIterations(Choice choice, int[] first, int start, int end) {
    int latch = nest.latch(choice.loop);
    int branch = body.last(latch);
    int test = choice.tests == Tests.KEPT ? NONE : body.operand(branch, 0);
    int[] phis = nest.phis(choice.loop);
    int[] updates = nest.incoming(phis, latch);
    int[] values = first;
    for (int copy = 1, block = start; copy <= choice.copies; copy++) {
      boolean last = copy == choice.copies;
      if (test != NONE) {
        int goOn = body.bool(body.successor(latch, 0) == choice.region.entry());
        body.setOperand(branch, 0, last && choice.tests == Tests.NEEDLESS ? test : goOn);
      }
      builder.atEnd(block);
      block = last ? end : body.newBlock();
      cloner.mapAll(phis, values);
      cloner.copy(choice.region, block);
      values = cloner.copiesOf(updates);
    }
    if (test != NONE) {
      body.setOperand(branch, 0, test);
    }
    return values;
  }

  /** Enters and repeats the copies while enough iterations are left, then runs the loop's rest. */
  private void connectRemainder(Choice choice, Counter counter, int header, int end) {
    int preheader = nest.preheader(choice.loop);
    int latch = nest.latch(choice.loop);
    int left = body.newBlock();
    int rest = body.newBlock();
    builder.before(body.last(preheader));
    Lookahead lookahead = new Lookahead(builder, counter, choice.copies - 1);
    int enough = lookahead.atStart();
    ControlFlow.reopen(body, preheader).branch(enough, header, rest);

    builder.before(body.last(latch));
    builder.atEnd(end);
    builder.branch(lookahead.after(cloner.copyOf(counter.tested())), header, left);
    builder.atEnd(left);
    int more =
        builder.compare(counter.condition(), cloner.copyOf(counter.tested()), counter.bound());
    builder.jump(rest);

    // Threads that skipped the copies meet the others here, or a warp would run the rest twice.
    int goOn = builder.phiFrom(rest, body.bool(true), preheader);
    body.addEdge(goOn, more, left);
    int exit = nest.exitFrom(choice.loop, latch);
    for (int successor : new int[] {choice.region.entry(), exit}) {
      for (int phi = body.first(successor); body.is(phi, Op.PHI); phi = body.next(phi)) {
        int start = successor == exit ? body.undef(body.type(phi)) : body.incoming(phi, preheader);
        int merged = builder.phiFrom(rest, start, preheader);
        body.addEdge(merged, cloner.copyOf(body.incoming(phi, latch)), left);
        body.addEdge(phi, merged, rest);
      }
    }
    ControlFlow.forgetPredecessor(body, choice.region.entry(), preheader);
    builder.atEnd(rest);
    builder.branch(goOn, choice.region.entry(), exit);
  }

  private void addEntries(int[] phis, int[] values, int predecessor) {
    for (int i = 0; i < phis.length; i++) {
      body.addEdge(phis[i], values[i], predecessor);
    }
  }
}
