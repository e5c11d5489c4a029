package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;

/** What one run of the command, inside this process, gave. */
public record Outcome(int status, String out, String err) {
  /** Runs the command with nothing on standard input. */
  public static Outcome of(Object... args) {
    return withInput("", args);
  }

  /** Runs the command with a text on standard input. */
  public static Outcome withInput(String input, Object... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    List<String> words = Arrays.stream(args).map(String::valueOf).toList();
    int status =
        Main.run(
            words,
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            out,
            new PrintStream(err, true, UTF_8));
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
