package dev.heddle.ir;

import static dev.heddle.ir.Body.NONE;

import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/** Keeps {@link Op#DEBUG_VALUE} markers out of decisions, and truthful when code moves. */
public final class Markers {
  private Markers() {}

  /** The instruction itself, or the first after it that is no marker. */
  public static int skip(Body body, int instruction) {
    int next = instruction;
    while (body.is(next, Op.DEBUG_VALUE)) {
      next = body.next(next);
    }
    return next;
  }

  /**
   * Moves the markers of a block that is jumped past to its target, which other paths reach too.
   */
  public static void moveAsUnknown(Body body, int block, int target) {
    for (int marker = body.firstAfterPhis(block); body.is(marker, Op.DEBUG_VALUE); ) {
      int next = body.next(marker);
      forget(body, marker);
      body.place(marker, target, body.firstAfterPhis(target));
      marker = next;
    }
  }

  /** Says again, at the start of a successor, what a block says about variables. */
  public static void repeat(Body body, int block, int successor) {
    Builder builder = new Builder(body);
    builder.before(body.firstAfterPhis(successor));
    for (int value = body.first(block); value != NONE; value = body.next(value)) {
      if (body.payload(value) instanceof DebugBinding binding
          && binding.variable().kind() != Metadata.Kind.LABEL) {
        builder.setPlace(body.position(value), body.location(value));
        builder.instruction(Op.DEBUG_VALUE, Type.VOID, 0, body.debugValue(value), binding);
      }
    }
  }

  /** Gives each marker what now stands for its value: the same, another, or none. */
  public static void redirect(Body body, IntUnaryOperator standIn) {
    for (int marker = 1; marker < body.valueCount(); marker++) {
      if (body.is(marker, Op.DEBUG_VALUE)) {
        body.setImmediate(marker, standIn.applyAsInt(body.debugValue(marker)));
      }
    }
  }

  /**
   * {@link #forget Forgets} every marker of some values, which a pass has given another meaning.
   */
  public static void forgetAll(Body body, BitSet values) {
    if (body.mayContain(Op.DEBUG_VALUE)) {
      redirect(body, value -> values.get(value) ? NONE : value);
    }
  }

  /** Makes a marker say that its variable's value is unknown, which is true on every path. */
  public static void forget(Body body, int marker) {
    body.setImmediate(marker, NONE);
  }
}
