package dev.heddle.builder;

import dev.heddle.analysis.Verifier;
import dev.heddle.builder.internal.BuiltModule;
import dev.heddle.diag.CompileError;
import dev.heddle.diag.Sources;
import dev.heddle.expand.Expander;
import dev.heddle.frontend.IntrinsicName;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.target.Gpu;
import dev.heddle.target.Target;
import java.util.Arrays;

/**
 * Checks a call of an intrinsic by the compiler's own rules: it reads, verifies and expands the
 * call, alone in a function that is then thrown away.
 */
final class IntrinsicCheck {
  private IntrinsicCheck() {}

  static void run(Body body, int call) {
    String name = body.payload(call, String.class);
    IntrinsicName intrinsic = IntrinsicName.of(name);
    if (intrinsic == null || intrinsic.describesVariable() || !isPlain(name)) {
      throw new CompileError("unknown intrinsic " + name);
    }
    Type[] types = new Type[body.operandCount(call)];
    Arrays.setAll(types, i -> body.type(body.operand(call, i)));
    Function function = new Function(name, Signature.of(Type.VOID, types));
    Body trial = new Body(function, types.length);
    function.setBody(trial);
    int[] arguments = new int[types.length];
    for (int i = 0; i < arguments.length; i++) {
      int operand = body.operand(call, i);
      arguments[i] = body.isConstant(operand) ? trial.leafFrom(body, operand) : trial.parameter(i);
    }
    Builder builder = new Builder(trial);
    int result = BuiltModule.callIntrinsic(builder, name, body.type(call), 0, arguments);
    builder.returnValue(Body.NONE);
    Verifier.verify(trial, new Sources());
    // The reader forgives this for the sake of old IR, but LLVM 22 does not.
    Op op = trial.op(result);
    if ((op == Op.ABS || op == Op.CTLZ || op == Op.CTTZ)
        && name.startsWith(op.spelling())
        && (types.length != 2 || types[1] != Type.I1 || !trial.isConstant(arguments[1]))) {
      throw new CompileError(name + " takes an integer and a constant i1");
    }
    Expander.run(new IrModule(false), function, Target.of(Gpu.DEFAULT));
  }

  private static boolean isPlain(String name) {
    return name.chars().allMatch(c -> c == '.' || c == '_' || isAsciiLetterOrDigit(c));
  }

  private static boolean isAsciiLetterOrDigit(int c) {
    return c < 128 && Character.isLetterOrDigit(c);
  }
}
