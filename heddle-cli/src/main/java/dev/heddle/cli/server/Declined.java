package dev.heddle.cli.server;

/** Ends a job that the caller has to do in a process of its own. Nobody is shown it. */
public final class Declined extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Declined(String reason) {
    super(reason, null, false, false);
  }
}
