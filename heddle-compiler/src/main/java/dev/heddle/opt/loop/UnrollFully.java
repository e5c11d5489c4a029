package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Effects;
import dev.heddle.analysis.Loops;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Access;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Unroll;
import dev.heddle.opt.Costs;
import dev.heddle.opt.Plan;
import dev.heddle.transform.Cloner;
import dev.heddle.transform.ControlFlow;
import dev.heddle.transform.Region;
import dev.heddle.transform.Spills;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Full unrolling: replaces a loop by a copy of each of its iterations. It copies through the folder
 * until the back edge folds away, and gives up when the copies grow too large. So the loop needs no
 * counter that an analysis knows, and the size that counts is the one after folding.
 *
 * <pre>
 *   for (i = 0; i != 2; i++)   =>   s += a[0];
 *     s += a[i];                    s += a[1];
 * </pre>
 */
public final class UnrollFully {

  private static final int REQUESTED_SIZE = 1 << 15;

  /** How much one function may grow, failed attempts included. */
  private static final int GROWTH = 1 << 19;

  /** Folding seldom saves more than this factor, so a larger loop is not tried. */
  private static final int SAVING = 4;

  /** How far back the operands of an exit's test are followed. */
  private static final int TEST_DEPTH = 5;

  private final Body body;
  private final Plan plan;

  /** By header: whether the loop was tried in vain. */
  private final BitSet refused = new BitSet();

  /** The stack slots that stay in memory, since a loop that indexes them stays a loop. */
  private final BitSet keptSlots = new BitSet();

  private int growth;

  /** One instance serves all rounds on a function, so that they share its budget. */
  public UnrollFully(Body body, Plan plan) {
    this.body = body;
    this.plan = plan;
  }

  /** Unrolls the innermost loops that allow it. The loops around them wait for another round. */
  public boolean run() {
    for (LoopNest nest = LoopNest.establish(body); nest != null; nest = LoopNest.establish(body)) {
      List<Region> regions = choose(nest);
      if (regions.isEmpty()) {
        return false;
      }
      Spills spills = new Spills(body, regions);
      Cloner cloner = new Cloner(body, new FoldingBuilder(body));
      boolean changed = false;
      for (Region region : regions) {
        changed |= unroll(nest, nest.loops().loopOf(region.entry()), region, cloner);
      }
      spills.restore();
      if (changed) {
        return true;
      }
    }
    return false;
  }

  /** The largest loops come first, since the others gain less if one of those stays. */
  private List<Region> choose(LoopNest nest) {
    List<Region> regions = new ArrayList<>();
    BitSet aroundChosen = new BitSet();
    for (int loop : nest.innerFirst()) {
      if (!aroundChosen.get(loop) && !refused.get(nest.header(loop))) {
        if (mayEnd(nest, loop)) {
          regions.add(Region.ofLoop(nest.loops(), loop));
          aroundChosen.set(loop);
        } else {
          keepSlotsOf(nest, loop);
        }
      }
      if (aroundChosen.get(loop)) {
        aroundChosen.set(nest.loops().parent(loop));
      }
    }
    if (body.mayContain(Op.ALLOCA)) {
      regions.sort(Comparator.comparingInt(Region::size).reversed());
    }
    return regions;
  }

  /** Notes what a loop indexes, unless unrolling one around it may yet give it a known length. */
  private void keepSlotsOf(LoopNest nest, int loop) {
    if (!body.mayContain(Op.ALLOCA)) {
      return;
    }
    Loops loops = nest.loops();
    Counter counter = Counter.testedIn(nest, loop, nest.latch(loop));
    if (loops.depth(loop) > 1 && (counter == null || !counter.hasConstantRange(body))) {
      return;
    }
    for (int i = 0; i < loops.blockCount(loop); i++) {
      int block = loops.block(loop, i);
      int value = loops.loopOf(block) == loop ? body.first(block) : NONE;
      for (; value != NONE; value = body.next(value)) {
        keptSlots.set(indexedSlot(value));
      }
    }
  }

  /** Whether some exit may be decided by constants, soon enough. */
  private boolean mayEnd(LoopNest nest, int loop) {
    if (growth >= GROWTH || body.unroll(nest.header(loop)) == Unroll.NEVER) {
      return false;
    }
    IntList exiting = nest.exiting(loop);
    for (int i = 0; i < exiting.size(); i++) {
      int block = exiting.get(i);
      Counter counter = Counter.testedIn(nest, loop, block);
      boolean promising =
          counter == null
              ? mayFold(nest, loop, body.operand(body.last(block), 0), TEST_DEPTH)
              : counter.hasConstantRange(body) && isShort(nest, loop, counter.trips(body));
      if (promising) {
        return true;
      }
    }
    long mostTrips = TripLimit.of(nest, loop);
    return mostTrips != TripLimit.NONE && isShort(nest, loop, mostTrips);
  }

  /** Whether a value is made of little but constants and phis that start as constants. */
  private boolean mayFold(LoopNest nest, int loop, int value, int depth) {
    if (nest.isInvariant(loop, value)) {
      return body.isConstant(value) || body.type(value).isPointer();
    }
    if (body.is(value, Op.PHI)) {
      return body.block(value) != nest.header(loop)
          || mayFold(nest, loop, body.incoming(value, nest.preheader(loop)), 0);
    }
    if (depth == 0 || !Effects.isSpeculatable(body, value)) {
      return false;
    }
    int foldable = 0;
    for (int i = 0; i < body.operandCount(value) && i < 3; i++) {
      foldable += mayFold(nest, loop, body.operand(value, i), depth - 1) ? 1 : 0;
    }
    return foldable > 0 && (foldable == body.operandCount(value) || body.is(value, Op.SELECT));
  }

  private boolean isShort(LoopNest nest, int loop, long trips) {
    Region region = Region.ofLoop(nest.loops(), loop);
    int request = body.unroll(region.entry());
    long limit = (plan.unrollsUnasked() ? SAVING : 1) * (long) sizeLimit(region);
    return (request <= 1 || trips <= request) && trips <= limit / Math.max(region.size(), 1) + 1;
  }

  private int sizeLimit(Region region) {
    if (Unroll.isWanted(body.unroll(region.entry()))) {
      return REQUESTED_SIZE;
    }
    if (body.function().hasAny(Attribute.OPT_SIZE)) {
      return region.size();
    }
    long arrayBytes = largestIndexedSlot(region);
    if (arrayBytes == 0) {
      return plan.unrollsUnasked() ? Costs.UNROLLED_SIZE : 0;
    }
    return plan.unrollsUnasked() || arrayBytes <= Costs.SMALL_ARRAY_BYTES
        ? Costs.UNROLLED_SIZE_FOR_ARRAY
        : Costs.UNROLLED_SIZE_FOR_KEPT_ARRAY;
  }

  /** The size of the largest stack slot that unrolling may take out of memory, or 0. */
  private long largestIndexedSlot(Region region) {
    long largest = 0;
    for (int block : region.blocks()) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        int slot = indexedSlot(value);
        if (slot != NONE && !keptSlots.get(slot)) {
          largest = Math.max(largest, Access.slotSize(body.immediate(slot)));
        }
      }
    }
    return largest;
  }

  /** The stack slot to which an instruction adds a run-time offset, or none. */
  private int indexedSlot(int value) {
    boolean indexes = body.is(value, Op.PTR_ADD) && !body.isConstant(body.operand(value, 1));
    int base = indexes ? Addresses.base(body, body.operand(value, 0)) : NONE;
    return body.is(base, Op.ALLOCA) ? base : NONE;
  }

  private boolean unroll(LoopNest nest, int loop, Region region, Cloner cloner) {
    int first = body.newBlock();
    if (region.reducible() && copyIterations(nest, loop, region, cloner, first)) {
      cloner.finish(region);
      body.setSuccessor(nest.preheader(loop), 0, first);
      return true;
    }
    cloner.abandon(region);
    for (int block = first; block < body.blockCount(); block++) {
      ControlFlow.clear(body, block);
    }
    refused.set(region.entry());
    keepSlotsOf(nest, loop);
    return false;
  }

  private boolean copyIterations(LoopNest nest, int loop, Region region, Cloner cloner, int first) {
    int[] phis = nest.phis(loop);
    int[] updates = nest.incoming(phis, nest.latch(loop));
    int[] values = nest.incoming(phis, nest.preheader(loop));
    IntList exiting = nest.exiting(loop);
    int limit = sizeLimit(region);
    long mostTrips = TripLimit.of(nest, loop);
    boolean keepsExits =
        mostTrips <= Costs.UNROLLED_TRIPS_WITH_EXITS
            && (plan.unrollsUnasked() || Unroll.isWanted(body.unroll(region.entry())));
    int size = 0;
    for (int block = first, trips = 1; ; trips++) {
      int next = body.newBlock();
      cloner.builder().atEnd(block);
      cloner.mapAll(phis, values);
      cloner.copy(region, next);
      size += Math.max(cloner.size(), 1);
      growth += Math.max(cloner.size(), 1);
      if (trips == mostTrips || !cloner.keptEdge(nest.latch(loop), region.entry())) {
        cloner.builder().atEnd(next);
        cloner.builder().unreachable();
        return size <= limit || trips == 1;
      }
      if (size > limit || !(keepsExits || skippedAnExit(nest, loop, exiting, cloner))) {
        return false;
      }
      values = cloner.copiesOf(updates);
      block = next;
    }
  }

  private static boolean skippedAnExit(LoopNest nest, int loop, IntList exiting, Cloner cloner) {
    for (int i = 0; i < exiting.size(); i++) {
      if (!cloner.keptEdge(exiting.get(i), nest.exitFrom(loop, exiting.get(i)))) {
        return true;
      }
    }
    return false;
  }
}
