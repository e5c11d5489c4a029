package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Linear;
import dev.heddle.analysis.Linear.Widening;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.util.function.IntPredicate;

/**
 * An address computed again in 64 bits, at a place where its access may not follow. Its 32-bit
 * arithmetic could overflow there, and would then be no base for other addresses.
 *
 * <p>It is made of values that are available there, and of the counters of one loop if it is to
 * step through that.
 */
final class WideAddress {
  private static final int MOST_OPERATIONS = 20;

  private final Builder out;
  private final Body body;
  private final Linear linear;
  private final int address;
  private final IntPredicate available;

  /** Where it is built: the end of a loop's preheader, or of a block before an arm. */
  private final int above;

  private final int header;
  private final int latch;
  private int operations;
  private int work;
  private boolean constantStep = true;
  private boolean startIsAccessed;

  /** One of the counters that it follows, or none. */
  private int counter;

  private Widening counterWidening = Widening.NONE;
  private final boolean possible;

  /** The header and the latch are no block unless the address is to step. */
  WideAddress(Builder out, int address, IntPredicate available, int above, int header, int latch) {
    this.out = out;
    body = out.body();
    linear = new Linear(body);
    this.address = address;
    this.available = available;
    this.above = above;
    this.header = header;
    this.latch = latch;
    possible = scan(address, Widening.NONE) && (counter != Body.NONE) == steps();
  }

  boolean isPossible() {
    return possible;
  }

  /** How many sums and products of run-time values its index takes. */
  int work() {
    return work;
  }

  boolean hasConstantStep() {
    return constantStep;
  }

  /**
   * Whether it takes a value as it is. A row's start is taken apart, to relate it to other rows.
   */
  boolean isGiven(int value) {
    boolean startsRow =
        body.is(value, Op.MUL)
            && body.type(value) == Type.I32
            && body.hasAll(value, Flag.NSW)
            && !body.isConstant(linear.right(value));
    return available.test(value) && !startsRow;
  }

  /** The block from whose start, or below whose end, it can be used. */
  int scope() {
    return steps() ? header : above;
  }

  /** Whether it steps, and no iteration is repeated without passing the block. */
  boolean alwaysPasses(int block, Dominators dominators) {
    return steps() && dominators.dominates(block, latch);
  }

  boolean steps() {
    return header != NO_BLOCK;
  }

  /**
   * A pointer that steps takes two additions, and ptxas often keeps a copy of it besides.
   *
   * @param fromCounter whether to multiply the counter instead, if one instruction can
   * @param startIsAccessed whether its access has run in the first iteration before any other uses
   *     it. Then the first index does not overflow, and keeps its 32 bits.
   */
  int build(boolean fromCounter, boolean startIsAccessed) {
    this.startIsAccessed = startIsAccessed;
    out.before(body.last(above));
    int first = first(address, Widening.NONE);
    if (!steps()) {
      return first;
    }
    int step = step(address, Widening.NONE);
    long scale = fromCounter ? bytesForEachCount(step) : 0;
    if (scale != 0) {
      int start = widened(body.incoming(counter, above), counterWidening);
      int origin = out.pointerAdd(first, out.binaryWith(Op.MUL, start, -scale), 0);
      out.before(body.firstAfterPhis(header));
      return out.pointerAdd(
          origin, out.binaryWith(Op.MUL, widened(counter, counterWidening), scale), 0);
    }
    int pointer = out.phiFrom(header, first, above);
    out.before(body.last(latch));
    body.addEdge(pointer, out.pointerAdd(pointer, step, 0), latch);
    return pointer;
  }

  /** The constant by which the address grows for each unit of a 32-bit counter, or 0. */
  private long bytesForEachCount(int step) {
    int counted = stepOfCounter(counter, counterWidening);
    boolean constants =
        body.isConstant(step) && body.isConstant(counted) && !body.isConstant(counted, 0);
    if (!constants || counterWidening == Widening.NONE) {
      return 0;
    }
    return body.signed(step) % body.signed(counted) == 0
        ? body.signed(step) / body.signed(counted)
        : 0;
  }

  private boolean scan(int value, Widening widening) {
    if (isGiven(value)) {
      return true;
    }
    if (body.is(value, Op.PHI)) {
      return body.block(value) == header && isCounter(value, widening);
    }
    if (++operations > MOST_OPERATIONS || !linear.distributes(value, widening)) {
      return false;
    }
    int left = linear.left(value);
    if (linear.isExtension(value)) {
      return scan(left, linear.ofOperands(value, widening));
    }
    int right = linear.right(value);
    if (value != address && !body.isConstant(right) && !available.test(value)) {
      work++;
      constantStep &= !body.is(value, Op.MUL);
    }
    boolean squares =
        steps() && body.is(value, Op.MUL) && !available.test(left) && !available.test(right);
    Widening inner = linear.ofOperands(value, widening);
    return !squares && scan(left, inner) && scan(right, inner);
  }

  /** Whether each iteration adds invariants to a phi, and it stays exact once widened. */
  private boolean isCounter(int phi, Widening widening) {
    counter = phi;
    counterWidening = widening;
    int sum = body.incoming(phi, latch);
    while (body.is(sum, Op.ADD) && ++operations <= MOST_OPERATIONS) {
      int addend = body.operand(sum, addendSide(sum));
      if (!available.test(addend) || !linear.isExact(sum, widening)) {
        return false;
      }
      constantStep &= body.isConstant(addend);
      sum = body.operand(sum, 1 - addendSide(sum));
    }
    return sum == phi;
  }

  private int addendSide(int sum) {
    return available.test(linear.right(sum)) ? 1 : 0;
  }

  /** The value in 64 bits, with each counter at its start. */
  private int first(int value, Widening widening) {
    if (isGiven(value) || body.is(value, Op.PHI)) {
      return widened(isGiven(value) ? value : body.incoming(value, above), widening);
    }
    if (linear.isExtension(value)) {
      Widening inner = linear.ofOperands(value, widening);
      return startIsAccessed
          ? widened(firstWord(linear.left(value)), inner)
          : first(linear.left(value), inner);
    }
    int left = first(linear.left(value), widening);
    int right = first(linear.right(value), widening);
    return body.is(value, Op.PTR_ADD) ? out.pointerAdd(left, right, 0) : apply(value, left, right);
  }

  /** A 32-bit index as the first iteration computes it. */
  private int firstWord(int value) {
    if (available.test(value)) {
      return value;
    }
    return body.is(value, Op.PHI)
        ? body.incoming(value, above)
        : out.binary(body.op(value), firstWord(linear.left(value)), firstWord(linear.right(value)));
  }

  /** What each iteration adds to the value, in 64 bits. */
  private int step(int value, Widening widening) {
    if (available.test(value)) {
      return out.i64(0);
    }
    if (body.is(value, Op.PHI)) {
      return stepOfCounter(value, widening);
    }
    if (linear.isExtension(value)) {
      return step(linear.left(value), linear.ofOperands(value, widening));
    }
    int left = linear.left(value);
    int right = linear.right(value);
    if (!body.is(value, Op.MUL) && !body.is(value, Op.SHL)) {
      return apply(value, step(left, widening), step(right, widening));
    }
    return available.test(right)
        ? apply(value, step(left, widening), first(right, widening))
        : apply(value, step(right, widening), first(left, widening));
  }

  private int stepOfCounter(int phi, Widening widening) {
    int step = out.i64(0);
    int sum = body.incoming(phi, latch);
    for (; sum != phi; sum = body.operand(sum, 1 - addendSide(sum))) {
      step = out.binary(Op.ADD, step, widened(body.operand(sum, addendSide(sum)), widening));
    }
    return step;
  }

  /** The operation of a value, on other operands. */
  private int apply(int value, int left, int right) {
    Op op = body.op(value);
    if (op == Op.SHL) {
      // As a product, it merges with an element's size.
      return out.binaryWith(Op.MUL, left, linear.factor(value, Widening.NONE));
    }
    return out.binary(op == Op.OR || op == Op.PTR_ADD ? Op.ADD : op, left, right);
  }

  private int widened(int value, Widening widening) {
    return widening == Widening.NONE ? value : out.resize(value, Type.I64, widening.isSigned());
  }
}
