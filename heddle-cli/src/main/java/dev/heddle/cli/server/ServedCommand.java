package dev.heddle.cli.server;

import dev.heddle.cli.common.Caller;
import dev.heddle.cli.common.Console;
import java.time.Duration;
import java.util.List;

/** What the server does with a caller's command line. Many threads call it at once. */
public interface ServedCommand {
  /** Returns the exit status, or throws {@link Declined} before it has changed any file. */
  int run(List<String> arguments, Caller caller, Console console);

  /** Whether it has worked within this time for callers that reach it in a way of their own. */
  default boolean hasWorkedWithin(Duration time) {
    return false;
  }
}
