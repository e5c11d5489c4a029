package dev.heddle.opt.slots;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Aliases;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;

/**
 * Copy elision: passes a by-value argument from where it was, not from the temporary that a front
 * end copied it to just before. The call makes its own copy anyway, and the temporary is then dead.
 *
 * <pre>
 *   memcpy t, s       =>   call f(byval s)
 *   call f(byval t)
 * </pre>
 */
public final class PassInPlace {
  /** How many instructions before a call are searched for the copy. */
  private static final int REACH = 32;

  private PassInPlace() {}

  public static boolean run(Body body) {
    if (!body.mayContain(Op.CALL) || !body.mayContain(Op.MEMCPY)) {
      return false;
    }
    boolean changed = false;
    Aliases aliases = new Aliases(body);
    for (int block = 0; block < body.blockCount(); block++) {
      for (int call = body.first(block); call != NONE; call = body.next(call)) {
        for (int i = 1; body.is(call, Op.CALL) && i < body.operandCount(call); i++) {
          changed |= body.is(body.operand(call, i), Op.ALLOCA) && forward(body, aliases, call, i);
        }
      }
    }
    return changed;
  }

  private static boolean forward(Body body, Aliases aliases, int call, int index) {
    Parameter parameter = body.payload(call, Signature.class).parameter(index - 1);
    Type type = parameter.byValue();
    int slot = body.operand(call, index);
    int copy = type == null ? NONE : copyBefore(body, call, slot);
    if (type == null
        || copy == NONE
        || !body.isConstant(body.operand(copy, 2), type.size())
        || body.type(body.operand(copy, 1)) != body.type(slot)
        || Access.sourceAlignment(body.immediate(copy))
            < Math.max(parameter.alignment(), type.alignment())) {
      return false;
    }
    int source = body.operand(copy, 1);
    for (int other = body.next(copy); other != call; other = body.next(other)) {
      if (aliases.mayWrite(other, source, type.size())
          || aliases.mayWrite(other, slot, type.size())) {
        return false;
      }
    }
    body.setOperand(call, index, source);
    return true;
  }

  private static int copyBefore(Body body, int call, int slot) {
    int steps = 0;
    for (int at = body.previous(call); at != NONE && steps < REACH; at = body.previous(at)) {
      if (body.is(at, Op.MEMCPY) && body.operand(at, 0) == slot) {
        return Access.isPlain(body.immediate(at)) ? at : NONE;
      }
      steps += body.is(at, Op.DEBUG_VALUE) ? 0 : 1;
    }
    return NONE;
  }
}
