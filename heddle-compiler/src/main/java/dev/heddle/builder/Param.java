package dev.heddle.builder;

import dev.heddle.frontend.Attributes;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;

/**
 * A parameter of a function: a {@link DataType}, perhaps with promises such as {@code
 * PTR.noAlias().readOnly()}.
 */
public sealed class Param permits DataType {
  final Parameter parameter;

  Param(Parameter parameter) {
    this.parameter = parameter;
  }

  /**
   * Returns this pointer with C's {@code restrict}: while the function runs, memory that is reached
   * through it and written is reached in no other way.
   */
  public final Param noAlias() {
    return new Param(pointer("noAlias").with(Parameter.NO_ALIAS));
  }

  /** Returns this pointer with the promise that nothing is written through it. */
  public final Param readOnly() {
    return new Param(pointer("readOnly").with(Parameter.READ_ONLY));
  }

  /** Returns this pointer with the promise that it is a multiple of a power of two. */
  public final Param aligned(int bytes) {
    Parameter old = pointer("aligned");
    return new Param(
        new Parameter(old.type(), old.attributes(), checkedAlignment(bytes), 0, old.byValue()));
  }

  static int checkedAlignment(int bytes) {
    return BuildException.checked(() -> Attributes.checkedAlignment(bytes));
  }

  private Parameter pointer(String promise) {
    Type type = parameter.type();
    if (!type.isPointer()) {
      throw new BuildException("only a pointer can be " + promise + ", not " + type);
    }
    return parameter;
  }
}
