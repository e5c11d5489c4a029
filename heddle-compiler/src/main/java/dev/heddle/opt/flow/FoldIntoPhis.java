package dev.heddle.opt.flow;

import static dev.heddle.ir.Body.ENTRY;
import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Effects;
import dev.heddle.analysis.Uses;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Phi translation: applies an operation to a phi's entries, where it folds away for them.
 *
 * <pre>
 *   p = phi [1, a], [2, b]   =>   r = phi [4, a], [8, b]
 *   r = mul p, 4
 * </pre>
 */
public final class FoldIntoPhis {
  private static final int WIDEST_PHI = 16;

  private final Body body;
  private final FoldingBuilder builder;
  private @Nullable Cfg cfg;
  private int[] uses = {};

  private FoldIntoPhis(Body body) {
    this.body = body;
    builder = new FoldingBuilder(body);
  }

  public static boolean run(Body body) {
    if (body.successorCount(ENTRY) == 0 || !body.mayContain(Op.PHI)) {
      return false;
    }
    FoldIntoPhis pass = new FoldIntoPhis(body);
    boolean changed = false;
    for (int block = 0; block < body.blockCount(); block++) {
      int value = body.is(body.first(block), Op.PHI) ? body.firstAfterPhis(block) : NONE;
      for (; value != NONE; value = body.next(value)) {
        if (pass.isCandidate(value)) {
          pass.fold(value);
          changed = true;
        }
      }
    }
    return changed;
  }

  private boolean isCandidate(int value) {
    Op op = body.op(value);
    boolean withConstant =
        (op == Op.ICMP || (op.isIntArithmetic() && op.arity() == 2))
            && body.isConstant(body.operand(value, 1));
    if (!(withConstant || op.isCast()) || !Effects.isSpeculatable(body, value)) {
      return false;
    }
    int phi = body.operand(value, 0);
    return body.is(phi, Op.PHI)
        && body.block(phi) == body.block(value)
        && body.operandCount(phi) <= WIDEST_PHI
        && gains(value, phi)
        && !isLoopHeader(body.block(phi))
        && hasOneUse(phi);
  }

  /** One entry may be a variable, if a cast undoes another there or the result is a mere i1. */
  private boolean gains(int value, int phi) {
    int variables = 0;
    for (int i = 0; i < body.operandCount(phi); i++) {
      int entry = body.operand(phi, i);
      if (!body.isConstant(entry)) {
        boolean undoes =
            body.op(value).isCast()
                && body.op(entry).isCast()
                && body.type(body.operand(entry, 0)) == body.type(value);
        variables += undoes || body.type(value) == Type.I1 ? 1 : 2;
      }
    }
    return variables <= 1;
  }

  private boolean isLoopHeader(int block) {
    cfg = cfg == null ? Cfg.of(body) : cfg;
    return cfg.isCycleHeader(block);
  }

  private boolean hasOneUse(int phi) {
    uses = uses.length == 0 ? Uses.counts(body) : uses;
    return phi < uses.length && uses[phi] == 1;
  }

  private void fold(int value) {
    int phi = body.operand(value, 0);
    builder.before(value);
    int result = builder.phi(body.block(phi), body.type(value), body.operandCount(phi));
    int[] operands = new int[body.operandCount(value)];
    Arrays.setAll(operands, i -> body.operand(value, i));
    int flags = body.flags(value) & ~Flag.ASSUMPTIONS;
    for (int i = 0; i < body.operandCount(phi); i++) {
      int from = body.incomingBlock(phi, i);
      builder.moveTo(from, body.last(from));
      operands[0] = body.operand(phi, i);
      int entry =
          builder.instruction(
              body.op(value), body.type(value), flags, body.immediate(value), null, operands);
      body.addEdge(result, entry, from);
    }
    // The old phi stays until it is found dead: folding elsewhere may have given it a new user.
    body.replace(value, result);
  }
}
