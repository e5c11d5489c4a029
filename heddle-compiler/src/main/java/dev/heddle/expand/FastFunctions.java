package dev.heddle.expand;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;
import java.util.Set;

/**
 * {@code --fast-math}: puts CUDA's fast intrinsics, such as {@code __sinf}, in place of the {@code
 * float} functions that nvcc replaces. It leaves them as approximate built-ins, to be expanded.
 */
public final class FastFunctions {
  private static final String LIBDEVICE = "__nv_";
  private static final Set<String> UNARY =
      Set.of("sin", "cos", "tan", "tanh", "exp", "exp10", "log", "log2", "log10");

  private final Body body;
  private final Target target;
  private final Builder out;

  private FastFunctions(Body body, Target target) {
    this.body = body;
    this.target = target;
    out = new Builder(body);
  }

  /** libdevice's other functions stay as they are, since they count on accurate parts. */
  public static void run(Body body, Target target) {
    if (body.function().name().startsWith(LIBDEVICE)) {
      return;
    }
    FastFunctions pass = new FastFunctions(body, target);
    for (int value = body.valueCount() - 1; value > NONE; value--) {
      if (body.is(value, Op.BUILTIN)) {
        pass.visitBuiltin(value, body.payload(value, String.class));
      } else if (body.is(value, Op.CALL)) {
        Function callee = body.callee(value);
        pass.visitCall(value, callee == null ? "" : callee.name());
      }
    }
  }

  private void visitBuiltin(int call, String name) {
    int end = name.indexOf('.', "llvm.".length());
    String function = name.substring("llvm.".length(), end < 0 ? name.length() : end);
    Type type = body.operandCount(call) == 0 ? Type.VOID : body.type(body.operand(call, 0));
    if (type.lane() != Type.FLOAT) {
      return;
    }
    if (UNARY.contains(function) || function.equals("sincos")) {
      body.setFlags(call, body.flags(call) | Flag.AFN);
    } else if (function.equals("pow") && body.operandCount(call) == 2) {
      out.before(call);
      body.replace(call, power(body.operand(call, 0), body.operand(call, 1)));
    }
  }

  private void visitCall(int call, String name) {
    if (!name.startsWith(LIBDEVICE) || !name.endsWith("f") || body.operandCount(call) < 2) {
      return;
    }
    String function = name.substring(LIBDEVICE.length(), name.length() - 1);
    int x = body.operand(call, 1);
    out.before(call);
    if (UNARY.contains(function) && takes(call, Type.FLOAT, Type.FLOAT)) {
      if (!function.equals("tanh") || target.has(Feature.TANH)) {
        body.replace(call, approximate(function, x));
      }
    } else if (function.equals("pow") && takes(call, Type.FLOAT, Type.FLOAT, Type.FLOAT)) {
      body.replace(call, power(x, body.operand(call, 2)));
    } else if (function.equals("sincos")
        && takes(call, Type.VOID, Type.FLOAT, Type.PTR, Type.PTR)) {
      out.store(body.operand(call, 2), approximate("sin", x), Access.aligned(Float.BYTES));
      out.store(body.operand(call, 3), approximate("cos", x), Access.aligned(Float.BYTES));
      body.remove(call);
    }
  }

  private boolean takes(int call, Type result, Type... parameters) {
    return body.payload(call, Signature.class).matches(Signature.of(result, parameters));
  }

  /** As with {@code __powf}, a negative base gives NaN. */
  private int power(int base, int exponent) {
    return approximate("exp2", out.binary(Op.FMUL, exponent, approximate("log2", base)));
  }

  private int approximate(String function, int x) {
    return out.instruction(Op.BUILTIN, body.type(x), Flag.AFN, 0, "llvm.".concat(function), x);
  }
}
