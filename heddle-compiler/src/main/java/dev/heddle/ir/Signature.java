package dev.heddle.ir;

import java.util.ArrayList;
import java.util.List;

/**
 * The parameters and result of a function, or the arguments and result of a call.
 *
 * @param parameters for a call, one for each argument, the variadic ones included
 * @param fixedCount how many parameters come before the {@code ...}
 */
public record Signature(
    Parameter result, List<Parameter> parameters, int fixedCount, boolean variadic) {

  /** A signature without attributes. */
  public static Signature of(Type result, Type... parameters) {
    List<Parameter> plain = new ArrayList<>(parameters.length);
    for (Type parameter : parameters) {
      plain.add(Parameter.of(parameter));
    }
    return new Signature(Parameter.of(result), plain, parameters.length, false);
  }

  public Type resultType() {
    return result.type();
  }

  public Parameter parameter(int index) {
    return parameters.get(index);
  }

  public Signature withParameter(int index, Parameter parameter) {
    List<Parameter> changed = new ArrayList<>(parameters);
    changed.set(index, parameter);
    return new Signature(result, changed, fixedCount, variadic);
  }

  /** Whether the result and the fixed parameters have the same types, as a direct call needs. */
  public boolean matches(Signature other) {
    if (fixedCount != other.fixedCount || variadic != other.variadic) {
      return false;
    }
    for (int i = 0; i < fixedCount; i++) {
      if (!parameter(i).type().matches(other.parameter(i).type())) {
        return false;
      }
    }
    return resultType().matches(other.resultType());
  }
}
