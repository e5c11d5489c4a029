package dev.heddle.expand;

import dev.heddle.diag.CompileError;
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
    if (body.mayContain(Op.BUILTIN)) {
      AssumedSpaces.run(module, body);
      new Builtins(module, body, target).run();
    }
    if (RoutineCalls.mayBeNeeded(body)) {
      new RoutineCalls(module, body).run();
    }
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
