package dev.heddle.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The temporary folder and the running program of one command. Both go when it closes, and when a
 * signal ends Heddle.
 */
final class Workspace implements AutoCloseable {
  /** Longer command lines go into a response file, well before the system's limit. */
  private static final int LONGEST_COMMAND = 100_000;

  private final Path folder;
  private final Thread onSignal = new Thread(this::clear);
  private @Nullable Process running;
  private boolean cleared;

  Workspace() {
    String place = System.getenv().getOrDefault("TMPDIR", "");
    Path parent = Path.of(place.isEmpty() ? System.getProperty("java.io.tmpdir") : place);
    try {
      folder = Files.createTempDirectory(parent, "heddle-cc");
    } catch (IOException e) {
      throw new UsageException("cannot make a folder in '" + parent + "': " + FileErrors.reason(e));
    }
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  /** Runs a command on our own standard streams, and returns its exit status. */
  int run(List<String> command) throws IOException {
    return await(new ProcessBuilder(command).inheritIO());
  }

  /** Runs a command with its standard error in a file. */
  int run(List<String> command, Path messages) throws IOException {
    return await(new ProcessBuilder(command).inheritIO().redirectError(messages.toFile()));
  }

  /** Runs a job, whose arguments may have come from response files and be too many to pass. */
  int run(ClangJob job) throws IOException {
    if (job.words().stream().mapToInt(String::length).sum() < LONGEST_COMMAND) {
      return run(job.words());
    }
    Stream<String> lines =
        job.words().stream().skip(1).map(word -> '"' + word.replaceAll("[\"\\\\]", "\\\\$0") + '"');
    return run(List.of(job.program(), "@" + Files.write(file("arguments"), lines.toList())));
  }

  /**
   * The jobs that a {@code -###} command lists, with their temporary files here; none if it fails.
   */
  List<ClangJob> list(List<String> command) throws IOException {
    var builder = new ProcessBuilder(command);
    builder.environment().put("TMPDIR", folder.toString());
    Path listing = file("jobs");
    builder.redirectErrorStream(true).redirectOutput(listing.toFile());
    return await(builder) == 0
        ? ClangJob.parse(new String(Files.readAllBytes(listing), UTF_8))
        : List.of();
  }

  private int await(ProcessBuilder builder) throws IOException {
    try {
      return start(builder).waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
  }

  private synchronized Process start(ProcessBuilder builder) throws IOException {
    if (cleared) {
      throw new IOException("interrupted");
    }
    running = builder.start();
    return running;
  }

  private synchronized void clear() {
    cleared = true;
    if (running != null && running.isAlive()) {
      running.destroy();
      running.onExit().join();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException _) {
      // It has gone already.
    }
  }

  @Override
  public void close() {
    clear();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException _) {
      // A signal is ending the process.
    }
  }
}
