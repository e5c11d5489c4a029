package dev.heddle.bench.common;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs programs one at a time, with a temporary folder for their files. */
public final class Processes implements AutoCloseable {
  private final Path folder;

  public Processes() throws IOException {
    folder = Files.createTempDirectory("heddle-compare");
  }

  public Path file(String name) {
    return folder.resolve(name);
  }

  /** The least wall time, over some runs, of commands that follow one another. */
  public double seconds(int runs, List<List<String>> commands) throws IOException {
    long least = Long.MAX_VALUE;
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      run(commands, Redirect.DISCARD);
      least = Math.min(least, System.nanoTime() - start);
    }
    return least / 1e9;
  }

  /** The peak resident size of a command, as GNU time reports it. */
  public long peakMebibytes(List<String> command) throws IOException {
    Path report = file("peak");
    List<String> timed = new ArrayList<>(List.of("time", "-f", "%M", "-o", report.toString()));
    timed.addAll(command);
    runOne(timed, Redirect.DISCARD);
    return Long.parseLong(Files.readString(report).trim()) / 1024;
  }

  /** Runs commands that follow one another. The output is the last one's. */
  public void run(List<List<String>> commands, Redirect output) throws IOException {
    for (List<String> command : commands) {
      runOne(command, output);
    }
  }

  private void runOne(List<String> command, Redirect output) throws IOException {
    Path errors = file("errors");
    Process process =
        new ProcessBuilder(command).redirectOutput(output).redirectError(errors.toFile()).start();
    if (await(process) != 0) {
      throw new IOException(String.join(" ", command) + " failed:\n" + Files.readString(errors));
    }
  }

  public static int await(Process process) throws IOException {
    try {
      return process.waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
  }

  @Override
  public void close() throws IOException {
    try (var files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
