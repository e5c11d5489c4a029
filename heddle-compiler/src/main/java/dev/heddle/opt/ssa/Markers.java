package dev.heddle.opt.ssa;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.DebugBinding;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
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
   * Says again, in each successor that has no other predecessor, what a block says about variables.
   * They then keep their locations where copies of the block meet.
   */
  public static void repeatInSuccessors(Cfg cfg, int block) {
    Body body = cfg.body();
    for (int i = 0; body.mayContain(Op.DEBUG_VALUE) && i < body.successorCount(block); i++) {
      int successor = body.successor(block, i);
      if (cfg.predecessorCount(successor) == 1) {
        repeatBefore(body, block, body.firstAfterPhis(successor));
      }
    }
  }

  private static void repeatBefore(Body body, int block, int following) {
    Builder builder = new Builder(body);
    builder.before(following);
    for (int value = body.first(block); value != NONE; value = body.next(value)) {
      if (body.payload(value) instanceof DebugBinding binding
          && binding.variable().kind() != Metadata.Kind.LABEL) {
        builder.setPlace(body.position(value), body.location(value));
        builder.instruction(Op.DEBUG_VALUE, Type.VOID, 0, body.debugValue(value), binding);
      }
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
