package dev.heddle.rewrite;

import dev.heddle.ir.Blocks;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;

/** Moves of a builder, and edits of the control flow around it. */
public final class Flow {
  private Flow() {}

  /** Moves to the start of the function, after its stack slots. */
  public static void atStart(Builder b) {
    Body body = b.body();
    int first = body.first(Body.ENTRY);
    while (body.is(first, Op.ALLOCA)) {
      first = body.next(first);
    }
    b.moveTo(Body.ENTRY, first);
    b.setPlace(body.function().position(), null);
  }

  /**
   * Ends the block where the builder stands, and leaves the builder at that open end. Returns the
   * new block that holds the rest.
   */
  public static int cut(Builder b) {
    int head = b.block();
    int rest = Blocks.splitBefore(b.body(), b.following());
    b.atEnd(head);
    return rest;
  }

  /** Moves to the start of the block that {@link #cut} gave. */
  public static void resume(Builder b, int rest) {
    b.moveTo(rest, b.body().firstAfterPhis(rest));
  }

  /** Jumps to a new block, and returns a phi there that starts with the given value. */
  public static int startLoop(Builder b, int initial) {
    int head = b.block();
    int loop = b.body().newBlock();
    b.jump(loop);
    b.atEnd(loop);
    return phi(b, loop, initial, head);
  }

  /** A phi with its first entry. */
  public static int phi(Builder b, int block, int value, int from) {
    int phi = b.phi(block, b.body().type(value), 2);
    b.body().addEdge(phi, value, from);
    return phi;
  }
}
