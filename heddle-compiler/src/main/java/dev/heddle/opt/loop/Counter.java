package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.Linear;
import dev.heddle.analysis.Linear.Widening;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.IntegerMath;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * A loop's test of a counter: the loop goes on while {@code tested condition bound}.
 *
 * @param phi the counter, an integer or pointer of up to 64 bits
 * @param tested the phi, or the phi plus {@code offset}
 * @param step what each iteration adds; never 0
 * @param start the phi's first value
 */
record Counter(
    int phi, int tested, long offset, long step, int start, Condition condition, int bound) {
  static final long UNKNOWN = -1;

  /** Keeps all arithmetic on steps and trip counts far from overflow. */
  private static final long LARGEST_STEP = 1 << 24;

  /** The counter that a block's exit tests, or null. */
  static @Nullable Counter testedIn(LoopNest nest, int loop, int block) {
    Body body = nest.body();
    int exit = nest.exitFrom(loop, block);
    if (exit == NO_BLOCK || !body.is(body.last(block), Op.BRANCH)) {
      return null;
    }
    return of(nest, loop, body.operand(body.last(block), 0), body.successor(block, 0) != exit);
  }

  /** The counter of a test that must have the given outcome for the loop to go on, or null. */
  static @Nullable Counter of(LoopNest nest, int loop, int test, boolean goesOnIf) {
    Body body = nest.body();
    if (!body.is(test, Op.ICMP) || body.type(body.operand(test, 0)).bits() > Long.SIZE) {
      return null;
    }
    int side = nest.isInvariant(loop, body.operand(test, 1)) ? 0 : 1;
    int tested = body.operand(test, side);
    int bound = body.operand(test, 1 - side);
    int phi = base(body, tested);
    long step = stepOf(nest, loop, phi);
    if (step == 0 || !nest.isInvariant(loop, bound)) {
      return null;
    }
    Condition condition = side == 0 ? body.condition(test) : body.condition(test).swapped();
    condition = goesOnIf ? condition : condition.inverse();
    int start = body.incoming(phi, nest.preheader(loop));
    return new Counter(phi, tested, offset(body, tested), step, start, condition, bound);
  }

  /** What each iteration adds to a value that is a phi of the header; 0 for any other value. */
  static long stepOf(LoopNest nest, int loop, int phi) {
    Body body = nest.body();
    if (!body.is(phi, Op.PHI) || body.block(phi) != nest.header(loop)) {
      return 0;
    }
    int next = body.incoming(phi, nest.latch(loop));
    // An or adds only to some starts, and passes move a counter's start.
    long step = base(body, next) == phi && !body.is(next, Op.OR) ? offset(body, next) : 0;
    return step > LARGEST_STEP || step < -LARGEST_STEP ? 0 : step;
  }

  /** Whether the test fails at last, whatever the start and the bound. */
  boolean surelyEnds(Body body) {
    boolean meetsBound = Math.abs(step) == 1 && !condition.holdsFor(Condition.EQUAL);
    return trips(body) != UNKNOWN || (meetsBound && approachesBound());
  }

  /** Whether each step takes the counter towards the end of the loop. */
  boolean approachesBound() {
    return condition == Condition.NE
        || (condition != Condition.EQ
            && condition.holdsFor(step > 0 ? Condition.LESS : Condition.GREATER));
  }

  /** Whether the distance from the start to the bound is a constant. */
  boolean hasConstantRange(Body body) {
    Linear linear = new Linear(body);
    return (body.isConstant(start) && body.isConstant(bound))
        || linear.root(start) == linear.root(bound);
  }

  /** How many times the test runs, the one that ends the loop included, or {@link #UNKNOWN}. */
  long trips(Body body) {
    boolean constants = body.isConstant(start) && body.isConstant(bound);
    if (!approachesBound() || !(constants || (hasConstantRange(body) && condition.isEquality()))) {
      return UNKNOWN;
    }
    Type type = body.type(phi);
    Linear linear = new Linear(body);
    long first =
        (offset + (constants ? body.immediate(start) : linear.beyondRoot(start))) & type.mask();
    long end = (constants ? body.immediate(bound) : linear.beyondRoot(bound)) & type.mask();
    if (!IntegerMath.compare(condition, type.bits(), first, end)) {
      return 1;
    }
    long distance = (step > 0 ? end - first : first - end) & type.mask();
    if (distance < 0 || distance > Long.MAX_VALUE / 2) {
      return UNKNOWN;
    }
    long reach = distance + (condition.holdsFor(Condition.EQUAL) ? 1 : 0);
    long steps = Math.ceilDiv(reach, Math.abs(step));
    long last = (first + steps * step) & type.mask();
    return IntegerMath.compare(condition, type.bits(), last, end) ? UNKNOWN : steps + 1;
  }

  /** A value less the constant that it adds. */
  static int base(Body body, int value) {
    return new Linear(body).variablePart(value, Widening.NONE);
  }

  static long offset(Body body, int value) {
    return new Linear(body).constantPart(value, Widening.NONE);
  }
}
