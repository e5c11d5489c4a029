package dev.heddle.opt.memory;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Origins;
import dev.heddle.analysis.PointerUse;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;

/**
 * Gives a by-value parameter that the function writes a stack slot of its own. Lowering would do
 * the same, but too late for the slot to be split into registers.
 *
 * <pre>
 *   f(byval p) { p->x = 1; }   =>   f(byval p) { t = *p; t.x = 1; }
 * </pre>
 */
public final class CopyWrittenParameters {
  private CopyWrittenParameters() {}

  public static boolean run(Body body) {
    int[] copies = new int[body.parameterCount() + 1];
    Origins origins = new Origins(body);
    boolean changed = false;
    for (int i = 0; i < body.parameterCount(); i++) {
      Parameter parameter = body.function().signature().parameter(i);
      Type contents = parameter.byValue();
      if (contents != null
          && parameter.type() == Type.PTR
          && !parameter.hasAny(Parameter.GRID_CONSTANT)
          && origins.hasAnyUse(body.parameter(i), PointerUse.WRITES)
          && origins.isPrivate(body.parameter(i))) {
        int alignment = Math.max(parameter.alignment(), contents.alignment());
        copies[body.parameter(i)] = new Builder(body).alloca(Type.PTR, contents.size(), alignment);
        changed = true;
      }
    }
    if (changed) {
      redirectUses(body, copies);
      fill(body, copies);
    }
    return changed;
  }

  private static void redirectUses(Body body, int[] copies) {
    for (int block = 0; block < body.blockCount(); block++) {
      for (int user = body.first(block); user != NONE; user = body.next(user)) {
        for (int i = 0; i < body.operandCount(user); i++) {
          int operand = body.operand(user, i);
          if (operand < copies.length && copies[operand] != NONE) {
            body.setOperand(user, i, copies[operand]);
          }
        }
        if (body.is(user, Op.DEBUG_VALUE) && body.is(body.debugValue(user), Op.PARAM)) {
          int copy = copies[body.debugValue(user)];
          body.setImmediate(user, copy != NONE ? copy : body.debugValue(user));
        }
      }
    }
  }

  private static void fill(Body body, int[] copies) {
    Builder out = new Builder(body);
    for (int i = 0; i < body.parameterCount(); i++) {
      int copy = copies[body.parameter(i)];
      if (copy != NONE) {
        Parameter parameter = body.function().signature().parameter(i);
        int given = parameter.alignment() != 0 ? parameter.alignment() : body.alignment(copy);
        int size = out.i64(Access.slotSize(body.immediate(copy)));
        out.moveTo(Body.ENTRY, body.next(copy));
        out.instruction(
            Op.MEMCPY,
            Type.VOID,
            0,
            Access.copy(body.alignment(copy), given),
            null,
            copy,
            body.parameter(i),
            size);
      }
    }
  }
}
