package dev.heddle.expand;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.target.Target;
import java.util.Arrays;

/**
 * Expands the generic intrinsics that have no operation of their own, and turns what needs a
 * routine into a call. It runs before linking, so that those calls can be linked and inlined.
 */
public final class Expander {
  private Expander() {}

  /** Expands one function. It may add declarations to the module, on which it synchronises. */
  public static void run(IrModule module, Function function, Target target) {
    Body body = function.body();
    FixedStack.run(body);
    if (body.mayContain(Op.ASSUME)) {
      AssumedSpaces.run(module, body);
    }
    if (body.mayContain(Op.BUILTIN)) {
      new Builtins(module, body, target).run();
    }
    FlushedInputs.run(body);
    if (RoutineCalls.mayBeNeeded(body)) {
      new RoutineCalls(module, body).run();
    }
  }

  /** Whether an NVVM intrinsic has an immediate that must be folded before {@link #run}. */
  public static boolean awaitsFolding(Body body) {
    for (int value = body.mayContain(Op.BUILTIN) ? body.valueCount() - 1 : NONE;
        value > NONE;
        value--) {
      if (body.is(value, Op.BUILTIN) && Intrinsics.handles(body.payload(value, String.class))) {
        return true;
      }
    }
    return false;
  }

  /** Calls a function that linking will supply, and that at most reads memory. */
  static int call(
      Builder b, IrModule module, String name, int attributes, Type result, int... arguments) {
    Type[] types = new Type[arguments.length];
    Arrays.setAll(types, i -> b.body().type(arguments[i]));
    Signature signature = Signature.of(result, types);
    Function callee;
    synchronized (module) {
      callee =
          module.declare(name, signature, attributes | Attribute.NO_WRITE | Attribute.WILL_RETURN);
    }
    if (!callee.signature().matches(signature)) {
      throw new CompileError("this needs @" + name + ", which the module gives another type");
    }
    return b.call(callee, arguments);
  }
}
