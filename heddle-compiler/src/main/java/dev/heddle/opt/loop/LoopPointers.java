package dev.heddle.opt.loop;

import dev.heddle.analysis.Linear;
import dev.heddle.analysis.Linear.Widening;
import dev.heddle.analysis.Loops;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Op;
import dev.heddle.ir.Unroll;
import dev.heddle.opt.Costs;
import dev.heddle.transform.Region;
import java.util.BitSet;

/** Decides which pointers are worth their two registers through a loop, and counts them. */
final class LoopPointers {
  /** A sum of 64 bits in an index costs as much as so many operations on 32. */
  private static final int WORK_OF_WIDE_SUM = 2;

  private final LoopNest nest;
  private final Body body;
  private final Loops loops;
  private final Builder out;
  private final Linear linear;

  /** By loop: how many pointers it was given, and its size once that was needed. */
  private final int[] counts;

  private final int[] sizes;

  /** The loops that ptxas is likely to unroll, among those with a size. */
  private final BitSet unrolled = new BitSet();

  LoopPointers(LoopNest nest, Builder out) {
    this.nest = nest;
    this.out = out;
    body = nest.body();
    loops = nest.loops();
    linear = new Linear(body);
    counts = new int[loops.count() + 1];
    sizes = new int[loops.count() + 1];
  }

  /**
   * Whether a pointer may step through a loop. A plain {@code p[i]} is one instruction, and so
   * gains only where ptxas unrolls the loop: then a constant step becomes part of each access.
   *
   * @param needed whether other accesses can share a base only through this pointer
   */
  boolean admit(int loop, WideAddress address, boolean needed) {
    boolean pays =
        repays(loop, address.work()) || (address.hasConstantStep() && unrolled.get(loop));
    return (pays || needed) && take(loop);
  }

  /** Whether the loop's pointers are better computed from its counter. */
  boolean areMany(int loop) {
    return !unrolled.get(loop) && counts[loop] > Costs.FEW_POINTERS;
  }

  /**
   * Makes {@code p[row + i]} into {@code (p + row)[i]}, for an access through whose loop no pointer
   * steps. With a sum of 64 bits, that leaves one instruction of six. Other addresses stay.
   */
  int fromRowStart(int access, int address) {
    int loop = loops.loopOf(body.block(access));
    if (loop == Loops.NO_LOOP || loops.depth(loop) > LoopNest.DEEPEST) {
      return address;
    }
    Linear.Form form = linear.of(address);
    int sum = form.index();
    if (!body.is(sum, Op.ADD)
        || form.widening() != Widening.NONE
        || !nest.isInvariant(loop, form.base())
        || nest.isInvariant(loop, linear.left(sum)) == nest.isInvariant(loop, linear.right(sum))
        || !repays(loop, WORK_OF_WIDE_SUM)
        || !take(loop)) {
      return address;
    }
    int side = nest.isInvariant(loop, linear.left(sum)) ? 0 : 1;
    out.before(body.last(nest.preheader(loop)));
    int row = out.binaryWith(Op.MUL, body.operand(sum, side), form.scale());
    int start = out.pointerAdd(form.base(), row, 0);
    out.before(access);
    int column = out.binaryWith(Op.MUL, body.operand(sum, 1 - side), form.scale());
    return out.pointerAt(out.pointerAdd(start, column, 0), form.constant());
  }

  /**
   * A stepping pointer for an access after its loop, taken from its next value. Keeping the one
   * from before the step would cost a copy in each iteration. Other pointers stay.
   */
  int afterLoop(int loop, int pointer, int access) {
    if (!body.is(pointer, Op.PHI) || body.block(pointer) != nest.header(loop)) {
      return pointer;
    }
    int latch = nest.latch(loop);
    int next = body.incoming(pointer, latch);
    if (!linear.isWithConstant(next, Op.PTR_ADD)
        || linear.left(next) != pointer
        || !loops.dominators().dominates(latch, body.block(access))) {
      return pointer;
    }
    // Without the freeze, the folder would cancel the step and the way back.
    Builder plain = new Builder(body);
    plain.before(access);
    return plain.pointerAt(plain.unary(Op.FREEZE, next), -body.signed(linear.right(next)));
  }

  private boolean take(int loop) {
    boolean hasRoom = counts[loop] < Costs.STEPPED_POINTERS;
    counts[loop] += hasRoom ? 1 : 0;
    return hasRoom;
  }

  /** Whether the loop is small enough to notice so many operations less. */
  private boolean repays(int loop, int savedOperations) {
    if (sizes[loop] == 0) {
      Region region = Region.ofLoop(loops, loop);
      sizes[loop] = region.size();
      unrolled.set(
          loop,
          body.unroll(region.entry()) != Unroll.NEVER
              && isInnermostAndCounted(loop)
              && region.size() <= Costs.SIZE_THAT_PTXAS_UNROLLS
              && (region.effects() & Effect.VOLATILE) == 0);
    }
    return sizes[loop] <= savedOperations * Costs.LOOP_SIZE_FOR_SAVED_OPERATION;
  }

  /** Whether it holds no other loop, and only the test of a counter at its end leaves it. */
  private boolean isInnermostAndCounted(int loop) {
    for (int i = 0; i < loops.blockCount(loop); i++) {
      if (loops.loopOf(loops.block(loop, i)) != loop) {
        return false;
      }
    }
    return nest.exiting(loop).size() == 1 && Counter.testedIn(nest, loop, nest.latch(loop)) != null;
  }
}
