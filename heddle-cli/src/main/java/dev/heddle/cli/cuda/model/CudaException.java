package dev.heddle.cli.cuda.model;

/** Ends a call, which then returns a code. */
public final class CudaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What else happens. */
  public enum Gravity {
    /** Nothing, since a GPU would give the same answer. */
    QUIET,
    /** The message is printed. */
    SHOWN,
    /** The message is printed, and the run fails whatever the program does. */
    FATAL
  }

  private final Result result;
  private final Gravity gravity;

  public CudaException(Result result, String message) {
    this(result, message, Gravity.QUIET);
  }

  public CudaException(Result result, String message, Gravity gravity) {
    super(message, null, false, false);
    this.result = result;
    this.gravity = gravity;
  }

  /** Returns the error for something that CUDA has and the simulator lacks. */
  public static CudaException lacking(String what) {
    return new CudaException(Result.NOT_SUPPORTED, "the simulator lacks " + what, Gravity.FATAL);
  }

  /** Refuses a call as having an invalid argument, unless a condition holds. */
  public static void require(boolean holds, String otherwise) {
    require(holds, Result.INVALID_VALUE, otherwise);
  }

  /** Refuses a call, unless a condition holds. */
  public static void require(boolean holds, Result result, String otherwise) {
    if (!holds) {
      throw new CudaException(result, otherwise);
    }
  }

  public Result result() {
    return result;
  }

  public Gravity gravity() {
    return gravity;
  }
}
