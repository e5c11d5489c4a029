package dev.heddle.expand;

import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Function;
import dev.heddle.ir.Type;
import dev.heddle.transform.ControlFlow;

/**
 * libnvvm's shuffle and vote, whose mode chooses the instruction. A helper may take the mode as a
 * parameter. It gets a branch for each mode, of which inlining leaves one.
 */
final class WarpModes {
  private static final int MODE = 1;
  private static final int MODES = 4;

  private WarpModes() {}

  static boolean awaitsInlining(Builtin call) {
    Body body = call.b.body();
    Function function = body.function();
    String name = call.fullName();
    return (name.equals("llvm.nvvm.shfl.sync.i32") || name.equals("llvm.nvvm.vote.sync"))
        && call.typeOf(MODE) == Type.I32
        && !body.isConstant(call.argument(MODE))
        && !function.isKernel()
        && (function.linkage().isDiscardable() || function.hasAny(Attribute.ALWAYS_INLINE));
  }

  static int expand(Builtin call, int[] arguments) {
    Builder b = call.b;
    Body body = b.body();
    int asked = arguments[MODE];
    int rest = ControlFlow.cut(b);
    int result = b.phi(rest, call.type, MODES);
    for (int mode = 0; mode < MODES; mode++) {
      int others = mode == MODES - 1 ? rest : body.newBlock();
      if (others != rest) {
        int chosen = body.newBlock();
        b.branch(b.compareWith(Condition.EQ, asked, mode), chosen, others);
        b.atEnd(chosen);
      }
      arguments[MODE] = b.i32(mode);
      body.addEdge(result, Intrinsics.build(b, call.fullName(), call.type, arguments), b.block());
      b.jump(rest);
      b.atEnd(others);
    }
    b.moveTo(rest, body.firstAfterPhis(rest));
    return result;
  }
}
