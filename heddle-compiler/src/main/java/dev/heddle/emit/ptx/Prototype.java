package dev.heddle.emit.ptx;

import dev.heddle.ir.Attribute;
import dev.heddle.ir.Function;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The slots of a function or of a call. A variadic one ends with a pointer to the rest. */
public record Prototype(
    boolean kernel, @Nullable ParamSlot result, List<ParamSlot> parameters, boolean noReturn) {
  public static Prototype of(Function function, ModuleContext module) {
    return of(function.signature(), function.attributes(), module);
  }

  public static Prototype of(Signature signature, int attributes, ModuleContext module) {
    boolean kernel = (attributes & Attribute.KERNEL) != 0;
    int count = signature.fixedCount() + (signature.variadic() ? 1 : 0);
    List<ParamSlot> parameters = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      Parameter parameter =
          i < signature.fixedCount() ? signature.parameter(i) : Parameter.of(Type.PTR);
      parameters.add(
          kernel ? ParamSlot.ofKernel(parameter) : ParamSlot.ofDeviceFunction(parameter, module));
    }
    if (kernel || !signature.resultType().isVoid()) {
      ParamSlot result = kernel ? null : ParamSlot.ofResult(signature.result(), module);
      return new Prototype(kernel, result, parameters, false);
    }
    boolean noReturn =
        (attributes & Attribute.NO_RETURN) != 0 && module.target().has(Feature.NORETURN);
    return new Prototype(false, null, parameters, noReturn);
  }

  /** Whether a call with these slots may name a function with the other's, alignment apart. */
  public boolean fits(Prototype callee) {
    boolean fits =
        !callee.kernel
            && parameters.size() == callee.parameters.size()
            && alike(result, callee.result);
    for (int i = 0; fits && i < parameters.size(); i++) {
      fits = alike(parameters.get(i), callee.parameters.get(i));
    }
    return fits;
  }

  /** The bytes that all parameters take together. */
  public long size() {
    long size = 0;
    for (ParamSlot slot : parameters) {
      size = Type.alignUp(size, slot.alignment()) + slot.size();
    }
    return size;
  }

  private static boolean alike(@Nullable ParamSlot a, @Nullable ParamSlot b) {
    if (a == null || b == null) {
      return a == null && b == null;
    }
    return a.form() == b.form() && a.size() == b.size();
  }
}
