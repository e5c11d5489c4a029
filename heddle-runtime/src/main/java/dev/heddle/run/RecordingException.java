package dev.heddle.run;

/** A recording cannot be written or read, or does not fit the module that should replay it. */
public final class RecordingException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes an exception whose message names the file and the cause, for a user to read. */
  public RecordingException(String message) {
    super(message);
  }

  /** Makes an exception that also keeps its cause. */
  public RecordingException(String message, Throwable cause) {
    super(message, cause);
  }
}
