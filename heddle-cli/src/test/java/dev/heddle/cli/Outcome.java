package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What one run of the command gave. */
public record Outcome(int status, String out, String err) {
  /** Runs the command inside this process, with nothing on standard input. */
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

  /** A process that runs a class of the product or of its tests. */
  public static ProcessBuilder java(Class<?> main, Object... args) {
    String classes =
        System.getProperty("jdk.module.path", "")
            + File.pathSeparator
            + System.getProperty("java.class.path");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Stream<Object> start =
        Stream.of(java, "-XX:TieredStopAtLevel=1", "-cp", classes, main.getName());
    return new ProcessBuilder(Stream.concat(start, Stream.of(args)).map(String::valueOf).toList());
  }

  /** Runs a process with a short text on standard input. */
  public static Outcome ofProcess(ProcessBuilder command, String input) {
    try {
      Process process = command.start();
      try (var in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      return await(process);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for a process that has little to say on standard error. */
  public static Outcome await(Process process) throws IOException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Outcome(process.onExit().join().exitValue(), out, err);
  }
}
