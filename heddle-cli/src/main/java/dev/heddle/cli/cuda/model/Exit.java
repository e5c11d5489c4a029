package dev.heddle.cli.cuda.model;

import java.time.Duration;

/**
 * The end of a program that has queued a host function. Work may still stand behind one, and its
 * faults count as much as any.
 */
public final class Exit {
  /** A host function may be waiting for something that an exiting program never does. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Cuda cuda;
  private boolean announced;

  Exit(Cuda cuda) {
    this.cuda = cuda;
  }

  /** Has native/cuda.c call {@link #finishWork} when the program exits. */
  void announce() {
    if (!announced) {
      announced = true;
      Libc.call(Libc.inDriver("heddle_cuda_finish_at_exit"));
    }
  }

  /** Waits for all queued work, unless it is a host function that has called {@code exit}. */
  public void finishWork() {
    if (cuda.thread().runsHostFunctions) {
      return;
    }
    boolean finished =
        cuda.contexts().stream()
            .allMatch(context -> cuda.awaitWhileMoving(context.schedule().all(), PATIENCE));
    cuda.simulation().showOutput();
    if (finished) {
      // A destructor that runs after this may queue more.
      announced = false;
    } else {
      cuda.reports()
          .tell(
              "heddle: warning: a host function has not returned "
                  + PATIENCE.toSeconds()
                  + " s after the program's exit, so any work behind it has not run");
    }
  }
}
