package dev.heddle;

/** Says that a module cannot be read, is invalid, or cannot be compiled for the chosen GPU. */
public final class CompileException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The place and the cause. */
  private final Diagnostic diagnostic;

  CompileException(Diagnostic diagnostic) {
    super(diagnostic.toString());
    this.diagnostic = diagnostic;
  }

  /** Returns the place and the cause as data. */
  public Diagnostic diagnostic() {
    return diagnostic;
  }
}
