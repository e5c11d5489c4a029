package dev.heddle.opt.loop;

import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;

/**
 * Builds the test that a counter will pass its loop's test now and several more times. It holds for
 * counters that wrap, too, and needs no division. Pointers are only stepped and compared: as
 * integers they would escape, and their memory would no longer be known to be read-only.
 */
final class Lookahead {
  private final Builder builder;
  private final Counter counter;
  private final long span;
  private final boolean isPointer;

  /** The bound, that many steps nearer. {@link #atStart} fails where this has wrapped. */
  private final int nearerBound;

  /** The builder must stand before the loop. */
  Lookahead(Builder builder, Counter counter, int steps) {
    this.builder = builder;
    this.counter = counter;
    span = counter.step() * steps;
    isPointer = builder.body().type(counter.phi()).isPointer();
    nearerBound = plus(counter.bound(), -span);
  }

  /** For the first iterations, which start one step after a test that never ran. */
  int atStart() {
    int tested = plus(counter.start(), counter.offset() - counter.step());
    int isFar =
        isPointer
            ? builder.binary(
                Op.AND, builder.compare(before(), nearerBound, counter.bound()), after(tested))
            : isFarFromBound(tested);
    if (counter.condition() == Condition.NE) {
      return isFar;
    }
    int first = isPointer ? plus(counter.start(), counter.offset()) : tested;
    int passes = builder.compare(counter.condition(), first, counter.bound());
    return builder.binary(Op.AND, passes, isFar);
  }

  /** For the iterations after the one that tests the given value. */
  int after(int tested) {
    Condition condition = counter.condition();
    if (isPointer) {
      Condition order = condition == Condition.NE ? before() : condition.withSign(true);
      return builder.compare(order, tested, nearerBound);
    }
    return condition == Condition.NE
        ? isFarFromBound(tested)
        : builder.compare(condition, tested, nearerBound);
  }

  /** Signed, because a pointer may stand just before an array at address 0 of a small space. */
  private Condition before() {
    return span > 0 ? Condition.SLT : Condition.SGT;
  }

  private int isFarFromBound(int tested) {
    int distance =
        span > 0
            ? builder.binary(Op.SUB, counter.bound(), tested)
            : builder.binary(Op.SUB, tested, counter.bound());
    boolean inclusive = counter.condition().holdsFor(Condition.EQUAL);
    return builder.compareWith(inclusive ? Condition.UGE : Condition.UGT, distance, Math.abs(span));
  }

  private int plus(int value, long amount) {
    return isPointer ? builder.pointerAt(value, amount) : builder.binaryWith(Op.ADD, value, amount);
  }
}
