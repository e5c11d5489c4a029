package dev.heddle.builder;

import dev.heddle.diag.CompileError;
import java.util.function.Supplier;

/** Says that a call of the builder would have made an invalid module. */
public final class BuildException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BuildException(String message) {
    super(message);
  }

  /** Runs a part of the compiler that checks its input, and reports its objection as misuse. */
  static <T> T checked(Supplier<T> action) {
    try {
      return action.get();
    } catch (CompileError error) {
      throw new BuildException(error.reason());
    }
  }
}
