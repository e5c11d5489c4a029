package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/**
 * Turns NVVM intrinsics that mean an ordinary operation into that, so that the folder sees through
 * libdevice, as in {@code powf(x, 5)}. The meaning depends on the function's denormal mode, so this
 * waits until the code is in the function that it will stay in.
 *
 * <pre>
 *   r = llvm.nvvm.fabs.f(x)   =>   r = llvm.fabs(x)
 * </pre>
 */
public final class PlainArithmetic {
  private final Body body;
  private final FoldingBuilder builder;

  private PlainArithmetic(Body body) {
    this.body = body;
    builder = new FoldingBuilder(body);
  }

  public static boolean run(Body body) {
    if (!body.mayContain(Op.INTRINSIC)) {
      return false;
    }
    PlainArithmetic pass = new PlainArithmetic(body);
    boolean changed = false;
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (body.is(value, Op.INTRINSIC)) {
          changed |= pass.convert(value);
        }
      }
    }
    return changed;
  }

  private boolean convert(int call) {
    Intrinsic intrinsic = body.payload(call, Intrinsic.class);
    Op same = intrinsic.operation(Intrinsic.Likeness.SAME);
    // Strictness makes no difference for constants.
    Op op = same != null ? same : intrinsic.operation(Intrinsic.Likeness.STRICT);
    boolean flushes = body.type(call) == Type.FLOAT && body.function().hasAny(Attribute.FLUSH_F32);
    if (op == null || intrinsic.flushes() != flushes) {
      return false;
    }
    body.setOp(call, op);
    body.setFlags(call, op == Op.FABS ? Flag.MAY_CHANGE_NAN : 0);
    body.setPayload(call, null);
    builder.before(call);
    int folded = builder.simplify(call);
    if (folded != NONE && body.isConstant(folded)) {
      body.replace(call, folded);
    } else if (same == null) {
      body.setOp(call, Op.INTRINSIC);
      body.setPayload(call, intrinsic);
      return false;
    }
    return true;
  }
}
