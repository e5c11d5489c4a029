package dev.heddle.bench.kernels;

/** A reason why a comparison cannot be made or does not hold, in words for the user. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  Failure(String message) {
    super(message);
  }

  Failure(String message, Throwable cause) {
    super(message + ": " + cause.getMessage(), cause);
  }
}
