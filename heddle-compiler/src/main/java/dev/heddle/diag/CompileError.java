package dev.heddle.diag;

import org.jspecify.annotations.Nullable;

/** Input that is invalid, or that Heddle cannot compile correctly. Never a bug in Heddle. */
public final class CompileError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int position;
  private final @Nullable String function;

  /** An error whose place is not known where it is found; see {@link #at}. */
  public CompileError(String message) {
    this(Sources.NOWHERE, null, message);
  }

  /** An error at a position that {@link Sources} gave out. */
  public CompileError(int position, String message) {
    this(position, null, message);
  }

  public CompileError(int position, @Nullable String function, String message) {
    super(message, null, false, false);
    this.position = position;
    this.function = function;
  }

  /** This error, with the parts of its place that it lacks filled in. */
  public CompileError at(int outerPosition, @Nullable String outerFunction) {
    return new CompileError(
        position == Sources.NOWHERE ? outerPosition : position,
        function == null ? outerFunction : function,
        reason());
  }

  public int position() {
    return position;
  }

  public @Nullable String function() {
    return function;
  }

  /** What is wrong and what to change, without the place. */
  public String reason() {
    return String.valueOf(getMessage());
  }
}
