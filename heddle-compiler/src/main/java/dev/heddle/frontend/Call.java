package dev.heddle.frontend;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Builder;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.StatedBits;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, as a reader collects them. It is reused from call to call. */
public final class Call {
  final IntList arguments = new IntList();
  final List<Parameter> parameters = new ArrayList<>();
  Parameter result = Parameter.of(Type.VOID);
  int flags;

  /** Each metadata string among the arguments, after an exclamation mark. */
  String strings = "";

  private int attributes;
  private @Nullable Signature prototype;

  /**
   * Starts a call.
   *
   * @param prototype the function's type, or null if the arguments give it
   */
  public void begin(Parameter result, @Nullable Signature prototype, int flags) {
    this.result = result;
    this.prototype = prototype;
    this.flags = flags;
    attributes = 0;
    strings = "";
    arguments.clear();
    parameters.clear();
  }

  /** Adds an argument. Those that are metadata are left out. */
  public void addArgument(int value, Parameter parameter) {
    arguments.add(value);
    parameters.add(parameter);
  }

  /** Adds an argument that is a metadata string. */
  public void addString(String string) {
    strings = strings + "!" + string;
  }

  /** Sets the call's own {@link Attribute}s. */
  public void setAttributes(int attributes) {
    this.attributes = attributes;
  }

  /** Builds a call of the function that a value points to. */
  public int toFunction(Builder builder, int callee) {
    int[] operands = new int[arguments.size() + 1];
    operands[0] = callee;
    for (int i = 0; i < arguments.size(); i++) {
      operands[i + 1] = arguments.get(i);
    }
    int fixedCount = prototype == null ? arguments.size() : prototype.fixedCount();
    boolean variadic = prototype != null && prototype.variadic();
    var signature = new Signature(result, List.copyOf(parameters), fixedCount, variadic);
    if (prototype != null && !(takes(prototype) && prototype.matches(signature))) {
      throw new CompileError("the arguments do not match the function type of the call");
    }
    return ranged(
        builder,
        builder.instruction(Op.CALL, result.type(), flags, attributes, signature, operands));
  }

  public int toAssembly(Builder builder, InlineAssembly assembly) {
    return builder.instruction(Op.ASM, result.type(), 0, attributes, assembly, arguments.toArray());
  }

  /** Gives a new value the range that is stated for the result, and returns it. */
  int ranged(Builder builder, int value) {
    if (builder.body().is(value, Op.CALL) || builder.body().is(value, Op.INTRINSIC)) {
      StatedBits.state(builder.body(), value, result.possibleOnes());
    }
    return value;
  }

  private boolean takes(Signature called) {
    int surplus = arguments.size() - called.fixedCount();
    return surplus == 0 || (surplus > 0 && called.variadic());
  }
}
