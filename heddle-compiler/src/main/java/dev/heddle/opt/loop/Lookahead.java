package dev.heddle.opt.loop;

import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/**
 * Builds the test that a counter will pass its loop's test now and several more times. It holds for
 * counters that wrap, too, and needs no division.
 */
final class Lookahead {
  private final Builder builder;
  private final Counter counter;
  private final long span;
  private final int bound;

  /** The bound, that many steps nearer. {@link #atStart} fails where this has wrapped. */
  private final int nearerBound;

  /** The builder must stand before the loop. */
  Lookahead(Builder builder, Counter counter, int steps) {
    this.builder = builder;
    this.counter = counter;
    span = counter.step() * steps;
    bound = asInteger(counter.bound());
    nearerBound = builder.binaryWith(Op.ADD, bound, -span);
  }

  /** For the first iterations, which start one step after a test that never ran. */
  int atStart() {
    int tested =
        builder.binaryWith(Op.ADD, asInteger(counter.start()), counter.offset() - counter.step());
    int isFar = isFarFromBound(tested);
    return counter.condition() == Condition.NE
        ? isFar
        : builder.binary(Op.AND, builder.compare(counter.condition(), tested, bound), isFar);
  }

  /** For the iterations after the one that tests the given value. */
  int after(int tested) {
    return counter.condition() == Condition.NE
        ? isFarFromBound(asInteger(tested))
        : builder.compare(counter.condition(), asInteger(tested), nearerBound);
  }

  private int isFarFromBound(int tested) {
    int distance =
        span > 0 ? builder.binary(Op.SUB, bound, tested) : builder.binary(Op.SUB, tested, bound);
    boolean inclusive = counter.condition().holdsFor(Condition.EQUAL);
    return builder.compareWith(inclusive ? Condition.UGE : Condition.UGT, distance, Math.abs(span));
  }

  private int asInteger(int value) {
    Type type = builder.body().type(value);
    return type.isPointer() ? builder.cast(Op.PTRTOINT, value, Builder.offsetType(type)) : value;
  }
}
