package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Effects;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.util.IntList;

/** Removes instructions on which no effect depends, cycles of phis included. */
public final class DeadCode {
  private DeadCode() {}

  public static boolean run(Body body) {
    boolean[] live = findLive(body);
    boolean changed = false;
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (!live[value] && !body.is(value, Op.DEBUG_VALUE)) {
          body.remove(value);
          changed = true;
        }
      }
    }
    return changed;
  }

  private static boolean[] findLive(Body body) {
    boolean[] live = new boolean[body.valueCount()];
    IntList work = new IntList(64);
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (!live[value] && Effects.mustStay(body, value)) {
          live[value] = true;
          work.add(value);
          markOperands(body, live, work);
        }
      }
    }
    return live;
  }

  private static void markOperands(Body body, boolean[] live, IntList work) {
    while (!work.isEmpty()) {
      int user = work.pop();
      for (int i = body.operandCount(user) - 1; i >= 0; i--) {
        int operand = body.operand(user, i);
        if (!live[operand]) {
          live[operand] = true;
          work.add(operand);
        }
      }
    }
  }
}
