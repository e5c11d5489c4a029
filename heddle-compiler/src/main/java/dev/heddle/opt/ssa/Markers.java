package dev.heddle.opt.ssa;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import java.util.BitSet;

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

  /**
   * {@link #forget Forgets} every marker of some values, which a pass has given another meaning.
   */
  public static void forgetAll(Body body, BitSet values) {
    for (int marker = 1; body.mayContain(Op.DEBUG_VALUE) && marker < body.valueCount(); marker++) {
      if (body.is(marker, Op.DEBUG_VALUE) && values.get(body.debugValue(marker))) {
        forget(body, marker);
      }
    }
  }

  /** Makes a marker say that its variable's value is unknown, which is true on every path. */
  public static void forget(Body body, int marker) {
    body.setImmediate(marker, NONE);
  }
}
