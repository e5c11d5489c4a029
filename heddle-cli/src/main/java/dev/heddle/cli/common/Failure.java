package dev.heddle.cli.common;

import dev.heddle.CompileException;
import dev.heddle.Heddle;
import java.io.PrintWriter;
import java.io.StringWriter;

/**
 * What the user is told when a command or a job fails.
 *
 * @param status the exit status
 * @param message what went wrong
 * @param trace for a bug, where it happened; otherwise empty
 */
public record Failure(int status, String message, String trace) {
  public static final int BAD_INPUT = 1;
  public static final int BUG = 70;

  public static Failure of(Throwable thrown) {
    return switch (thrown) {
      case CompileException e -> new Failure(BAD_INPUT, e.diagnostic().toString(), "");
      case UsageException e -> new Failure(BAD_INPUT, "heddle: error: " + e.getMessage(), "");
      case OutOfMemoryError _ -> outOfMemory();
      default -> bug(thrown);
    };
  }

  private static Failure outOfMemory() {
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    String advice = "allow more, for example with HEDDLE_OPTS=-Xmx" + 2 * megabytes + "m";
    return new Failure(
        BAD_INPUT, "heddle: error: out of memory at " + megabytes + " MB; " + advice, "");
  }

  private static Failure bug(Throwable thrown) {
    var trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    String message = "heddle: internal error: " + thrown + "; please report this bug in Heddle ";
    return new Failure(BUG, message + Heddle.version() + ", with the input", trace.toString());
  }

  /** All of it, for standard error. */
  public String report() {
    return message + "\n" + trace;
  }
}
