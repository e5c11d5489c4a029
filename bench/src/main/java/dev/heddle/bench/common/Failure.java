package dev.heddle.bench.common;

/** A reason why a comparison cannot be made or does not hold, in words for the user. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Failure(String message) {
    super(message);
  }

  public Failure(String message, Throwable cause) {
    super(message + ": " + cause.getMessage(), cause);
  }
}
