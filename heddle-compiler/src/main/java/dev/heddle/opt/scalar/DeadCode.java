package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Effects;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.util.IntList;

/**
 * Dead code elimination (DCE): removes instructions on which no effect depends, cycles of phis
 * included.
 *
 * <pre>
 *   y = add x, 1   =>   ret x
 *   ret x
 * </pre>
 */
public final class DeadCode {
  // What is known of a value, which starts as neither.
  private static final byte UNUSED_SO_FAR = 1;
  private static final byte LIVE = 2;

  private final Body body;
  private final byte[] states;
  private final IntList unused = new IntList();
  private final IntList revived = new IntList();

  private DeadCode(Body body) {
    this.body = body;
    states = new byte[body.valueCount()];
  }

  public static boolean run(Body body) {
    DeadCode pass = new DeadCode(body);
    // Backwards, nearly every user comes before what it uses.
    for (int block = body.blockCount() - 1; block >= 0; block--) {
      for (int value = body.last(block); value != NONE; value = body.previous(value)) {
        pass.visit(value);
      }
    }
    return pass.removeUnused();
  }

  private void visit(int value) {
    if (states[value] == LIVE || (Effects.mustStay(body, value) && !storesUndef(value))) {
      useOperands(value);
    } else if (!body.is(value, Op.DEBUG_VALUE)) {
      states[value] = UNUSED_SO_FAR;
      unused.add(value);
    }
  }

  /** Before lowering, a load could yet be given the older contents, which may be poison. */
  private boolean storesUndef(int value) {
    return body.is(value, Op.STORE)
        && body.isLowered()
        && body.is(body.operand(value, 1), Op.UNDEF)
        && Access.isPlain(body.immediate(value));
  }

  private void useOperands(int user) {
    for (int i = body.operandCount(user) - 1; i >= 0; i--) {
      int operand = body.operand(user, i);
      if (states[operand] == UNUSED_SO_FAR) {
        revived.add(operand);
      }
      states[operand] = LIVE;
    }
  }

  private boolean removeUnused() {
    while (!revived.isEmpty()) {
      useOperands(revived.pop());
    }
    boolean changed = false;
    for (int i = 0; i < unused.size(); i++) {
      if (states[unused.get(i)] != LIVE) {
        body.remove(unused.get(i));
        changed = true;
      }
    }
    return changed;
  }
}
