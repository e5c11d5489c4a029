package dev.heddle.cli.common;

/** A fault in the command line or in a file that it names, which the user can mend. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }
}
