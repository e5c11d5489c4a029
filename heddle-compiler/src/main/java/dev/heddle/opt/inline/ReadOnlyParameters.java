package dev.heddle.opt.inline;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Origins;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Marks the pointer parameters that a function only reads through. A kernel can then hand a callee
 * a reference to its by-value argument without copying that to local memory.
 */
final class ReadOnlyParameters {
  private static final int ONLY_READ = Parameter.READ_ONLY | Parameter.NO_CAPTURE;

  private ReadOnlyParameters() {}

  static void mark(Function function, Origins origins) {
    Body body = function.body();

    BitSet misused = new BitSet();
    for (int block = 0; block < body.blockCount(); block++) {
      for (int user = body.first(block); user != NONE; user = body.next(user)) {
        for (int i = body.operandCount(user) - 1; i >= 0; i--) {
          int operand = body.operand(user, i);
          int origin = body.type(operand).isPointer() ? origins.of(operand) : NONE;
          if (body.is(origin, Op.PARAM) && !onlyReads(body, origins, user, i)) {
            misused.set(origin);
          }
        }
      }
    }
    Signature signature = function.signature();
    List<Parameter> parameters = new ArrayList<>(signature.parameters());
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).type().isPointer() && !misused.get(body.parameter(i))) {
        parameters.set(i, parameters.get(i).with(ONLY_READ));
      }
    }
    function.setSignature(
        new Signature(
            signature.result(), parameters, signature.fixedCount(), signature.variadic()));
  }

  private static boolean onlyReads(Body body, Origins origins, int user, int index) {
    int origin = origins.of(body.operand(user, index));
    return switch (body.op(user)) {
      case LOAD -> Access.isPlain(body.immediate(user));
      case PTR_ADD, SPACE_CAST, PHI, SELECT ->
          body.type(user).isPointer() && origins.of(user) == origin;
      case MEMCPY, MEMMOVE -> index == 1;
      case CALL -> index > 0 && calleeOnlyReads(body, user, index - 1, origin);
      default -> false;
    };
  }

  /** Passing a parameter on to itself, in recursion, adds nothing to what is done with it. */
  private static boolean calleeOnlyReads(Body body, int call, int index, int origin) {
    Signature signature = body.payload(call, Signature.class);
    Function callee = body.callee(call);
    if (signature.parameter(index).byValue() != null) {
      return true;
    }
    if (callee == null
        || index >= signature.fixedCount()
        || !signature.matches(callee.signature())) {
      return false;
    }
    return (callee.signature().parameter(index).attributes() & ONLY_READ) == ONLY_READ
        || (callee.equals(body.function()) && body.parameter(index) == origin);
  }
}
