package dev.heddle.opt.memory;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Alignments;
import dev.heddle.analysis.Origins;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;

/**
 * Alignment inference: gives an access that claims too little alignment what its pointer's origin
 * proves, or what an earlier access in its block promised. Lowering would split it into bytes, as
 * CUDA's {@code memcpy} asks for.
 *
 * <pre>
 *   s = alloca, align 8       =>   load i32 s + 4, align 4
 *   load i32 s + 4, align 1
 * </pre>
 */
public final class RaiseAlignments {

  /** How many earlier instructions may vouch for a pointer. */
  private static final int REACH = 64;

  private final Body body;
  private final Alignments alignments;

  private RaiseAlignments(Body body) {
    this.body = body;
    alignments = new Alignments(new Origins(body));
  }

  public static boolean run(Body body) {
    RaiseAlignments pass = new RaiseAlignments(body);
    boolean changed = false;
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (body.op(value).form() == Op.Form.MEMORY && Access.isPlain(body.immediate(value))) {
          long raised = pass.raised(value, body.immediate(value));
          changed |= raised != body.immediate(value);
          body.setImmediate(value, raised);
        }
      }
    }
    return changed;
  }

  private long raised(int value, long access) {
    Op op = body.op(value);
    boolean single = op == Op.LOAD || op == Op.STORE;
    int wanted =
        single
            ? Math.min(Addresses.accessedType(body, value).alignment(), Access.WIDEST)
            : Access.WIDEST;
    int first = proven(value, 0, Access.alignment(access), wanted);
    return op == Op.MEMCPY || op == Op.MEMMOVE
        ? Access.copy(first, proven(value, 1, Access.sourceAlignment(access), wanted))
        : Access.withAlignment(access, first);
  }

  private int proven(int user, int index, int stated, int wanted) {
    if (stated >= wanted) {
      return stated;
    }
    int pointer = body.operand(user, index);
    int base = Addresses.base(body, pointer);
    alignments.raiseSlot(pointer, wanted);
    int best = Math.max(stated, alignments.of(pointer));
    int earlier = body.previous(user);
    for (int i = 0; i < REACH && earlier != NONE && best < wanted; i++) {
      boolean accesses = body.is(earlier, Op.LOAD) || body.is(earlier, Op.STORE);
      if (accesses && Addresses.base(body, body.operand(earlier, 0)) == base) {
        long distance =
            Addresses.offset(body, pointer) - Addresses.offset(body, body.operand(earlier, 0));
        best = Math.max(best, Access.alignmentAt(body.alignment(earlier), distance));
      }
      earlier = body.previous(earlier);
    }
    return best;
  }
}
