package dev.heddle.util;

import java.util.concurrent.CancellationException;

/** Ends a compilation whose thread is interrupted. Whatever can take long checks now and then. */
public final class Interruption {
  private Interruption() {}

  /** Throws if this thread is interrupted, and leaves it so. */
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the compilation was interrupted");
    }
  }
}
