package dev.heddle.cli.server;

import dev.heddle.cli.common.Caller;
import dev.heddle.cli.common.Console;
import java.util.List;

/** What the server does with a caller's command line. Many threads call it at once. */
public interface ServedCommand {
  /** Returns the exit status, or throws {@link Declined} before it has changed any file. */
  int run(List<String> arguments, Caller caller, Console console);
}
