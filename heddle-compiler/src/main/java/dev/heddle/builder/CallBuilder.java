package dev.heddle.builder;

import dev.heddle.builder.internal.BuiltModule;
import dev.heddle.emit.select.Assembly;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import java.util.Arrays;

/**
 * The part of a {@link CodeBuilder} that calls functions, intrinsics and inline PTX. Where the
 * result is {@link DataType#VOID}, the returned value cannot be used.
 */
public abstract sealed class CallBuilder extends MemoryBuilder permits MathBuilder {
  CallBuilder(OpenBody code) {
    super(code);
  }

  /** Calls a device function, and returns its result. */
  public final Value call(Callee callee, Value... arguments) {
    String name = callee.function.name();
    if (callee.function.isKernel()) {
      throw code.error("'" + name + "' is a kernel, so it can only be launched");
    }
    Signature signature = callee.function.signature();
    int count = signature.parameters().size();
    if (arguments.length != count) {
      throw code.error("'" + name + "' takes " + count + " arguments, not " + arguments.length);
    }
    for (int i = 0; i < count; i++) {
      Type expected = signature.parameter(i).type();
      code.requireType("argument " + i + " of '" + name + "'", arguments[i], expected);
    }
    return callThrough(callee.address(), signature, 0, arguments);
  }

  /** Calls through a pointer to a function that takes the arguments' types, none by value. */
  public final Value callIndirect(DataType result, Value pointer, Value... arguments) {
    code.requireType("a pointer to a function", pointer, Type.PTR);
    return callThrough(pointer, signature(result, arguments), Attribute.CONVERGENT, arguments);
  }

  /**
   * Calls a function of NVIDIA's math library by its full name, such as {@code __nv_sinf}. Each
   * compilation finds that library anew, so it is the compilation that refuses a wrong name or
   * type.
   */
  public final Value libdevice(String name, DataType result, Value... arguments) {
    code.requireBuilding();
    if (!name.startsWith(BuiltModule.LIBDEVICE_PREFIX)) {
      throw code.error("the names in libdevice start with __nv_, but '" + name + "' does not");
    }
    return call(code.module.declare(name, signature(result, arguments)), arguments);
  }

  /**
   * Calls an intrinsic of LLVM 22, such as {@code llvm.ctpop} or {@code
   * llvm.nvvm.vote.ballot.sync}. The types choose among overloads, so the name needs no suffix for
   * them. Several results come as a struct. Whether the GPU has it is checked by each compilation.
   */
  public final Value intrinsic(String name, DataType result, Value... arguments) {
    return code.emit(() -> {
      int call = intrinsicCall(name, result.ir, code.useAll(arguments));
      IntrinsicCheck.run(code.body, call);
      return call;
    });
  }

  /**
   * Prints as CUDA's {@code printf} does. The arguments must suit the format, once they are widened
   * as in C: {@code %d} takes an integer of up to 32 bits, {@code %lld} one of 64, and {@code %f}
   * any float.
   */
  public final void printf(String format, Value... arguments) {
    code.requireBuilding();
    Printf.build(this, format, arguments);
  }

  /**
   * Runs inline PTX, which may have any effect and keeps its place. The text names the results and
   * then the arguments as {@code $0}, {@code $1} and so on. The constraints are LLVM's, such as
   * {@code "=r,r,l"}. Several results come as a struct.
   */
  public final Value ptx(String text, String constraints, DataType result, Value... arguments) {
    return assembly(text, constraints, true, result, arguments);
  }

  /**
   * Runs inline PTX whose results depend on its arguments alone, so that it may be moved, shared or
   * removed. It is written as for {@link #ptx}.
   */
  public final Value purePtx(String text, String constraints, DataType result, Value... arguments) {
    return assembly(text, constraints, false, result, arguments);
  }

  /** An intrinsic stays a call by name until it is compiled, so that it prints as it was given. */
  final int intrinsicCall(String name, Type result, int... arguments) {
    return code.ir.instruction(Op.BUILTIN, result, flags(result), 0, name, arguments);
  }

  private Value callThrough(Value target, Signature signature, int attributes, Value[] arguments) {
    return code.emit(() -> {
      int[] operands = new int[arguments.length + 1];
      Arrays.setAll(operands, i -> code.use(i == 0 ? target : arguments[i - 1]));
      Type result = signature.resultType();
      return code.ir.instruction(Op.CALL, result, 0, attributes, signature, operands);
    });
  }

  private Value assembly(
      String text, String constraints, boolean hasEffects, DataType result, Value[] arguments) {
    checkOrder(constraints);
    var assembly =
        new InlineAssembly(
            ModuleBuilder.bytesOf(text), ModuleBuilder.bytesOf(constraints), hasEffects);
    int attributes = hasEffects ? Attribute.CONVERGENT : Attribute.NO_READ | Attribute.NO_WRITE;
    return code.emit(() -> {
      int[] operands = code.useAll(arguments);
      int statement = code.ir.instruction(Op.ASM, result.ir, 0, attributes, assembly, operands);
      var _ = new Assembly(code.body, statement); // Checks the constraints.
      return statement;
    });
  }

  private void checkOrder(String constraints) {
    int reached = 0;
    for (String constraint : constraints.split(",", -1)) {
      int group = constraint.startsWith("=") ? 0 : constraint.startsWith("~") ? 2 : 1;
      if (group < reached || constraint.contains("*")) {
        throw code.error(
            "constraints list outputs, then inputs, then clobbers, and none is indirect;"
                + " '"
                + constraint
                + "' is out of place");
      }
      reached = group;
    }
  }

  private static Signature signature(DataType result, Value[] arguments) {
    Type[] types = new Type[arguments.length];
    Arrays.setAll(types, i -> arguments[i].type);
    return Signature.of(result.ir, types);
  }
}
