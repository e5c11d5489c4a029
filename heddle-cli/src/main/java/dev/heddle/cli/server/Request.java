package dev.heddle.cli.server;

import org.jspecify.annotations.Nullable;

/**
 * One line from a client, as the package's comment describes it.
 *
 * @param starts whether it brings a job; otherwise the client still waits for one
 */
record Request(long sleeper, long client, boolean starts, int argumentCount, boolean isSpooled) {
  /** Returns null for a line that no client has written. */
  static @Nullable Request parse(String line) {
    String[] words = line.split(" ", -1);
    boolean starts = words.length == 5 && words[2].equals("start");
    if (!starts && !(words.length == 3 && words[2].equals("wait"))) {
      return null;
    }
    try {
      return new Request(
          Long.parseLong(words[0]),
          Long.parseLong(words[1]),
          starts,
          starts ? Integer.parseInt(words[3]) : 0,
          starts && words[4].equals("yes"));
    } catch (NumberFormatException _) {
      return null;
    }
  }

  /** The client's sleeper, or null if it has ended, so that its id may be another process's. */
  @Nullable ProcessHandle findSleeper() {
    return ProcessHandle.of(sleeper)
        .filter(child -> child.parent().filter(parent -> parent.pid() == client).isPresent())
        .orElse(null);
  }
}
