package dev.heddle.expand;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.target.Settings;

/** Where contraction is off, turns each {@code llvm.fmuladd} into a multiply and an add. */
public final class OptionalFusions {
  private OptionalFusions() {}

  public static void run(Body body, Settings settings) {
    if (settings.contraction() != Settings.Contraction.NEVER || !body.mayContain(Op.FMA)) {
      return;
    }
    var builder = new Builder(body);
    for (int value = body.valueCount() - 1; value > Body.NONE; value--) {
      if (body.is(value, Op.FMA) && body.hasAll(value, Flag.FUSION_OPTIONAL)) {
        int flags = body.flags(value) & Flag.FAST;
        builder.before(value);
        int product =
            builder.binary(Op.FMUL, body.operand(value, 0), body.operand(value, 1), flags);
        body.replace(value, builder.binary(Op.FADD, product, body.operand(value, 2), flags));
      }
    }
  }
}
