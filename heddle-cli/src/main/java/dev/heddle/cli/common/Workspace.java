package dev.heddle.cli.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The temporary folder and the running program of one command. Both go when it closes, and when a
 * signal ends Heddle.
 */
public final class Workspace implements AutoCloseable {
  private final Path folder;
  private final Thread onSignal = new Thread(this::clear);
  private @Nullable Process running;
  private boolean cleared;

  /** Makes the folder, which is named after the command. */
  public Workspace(String command) {
    String place = System.getenv().getOrDefault("TMPDIR", "");
    Path parent = Path.of(place.isEmpty() ? System.getProperty("java.io.tmpdir") : place);
    try {
      folder = Files.createTempDirectory(parent, "heddle-" + command).toAbsolutePath();
    } catch (IOException e) {
      throw new UsageException("cannot make a folder in '" + parent + "': " + FileErrors.reason(e));
    }
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  public Path folder() {
    return folder;
  }

  public Path file(String name) {
    return folder.resolve(name);
  }

  /** Runs a command on our own standard streams, and returns its exit status. */
  public int run(List<String> command) throws IOException {
    return run(new ProcessBuilder(command).inheritIO());
  }

  /** Runs a command with its standard error in a file. */
  public int run(List<String> command, Path messages) throws IOException {
    return run(new ProcessBuilder(command).inheritIO().redirectError(messages.toFile()));
  }

  /** Runs a command, and returns its exit status. */
  public int run(ProcessBuilder builder) throws IOException {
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
    restoreLocale(builder.environment());
    running = builder.start();
    return running;
  }

  /** The launcher has set the locale for Java's sake. */
  private static void restoreLocale(Map<String, String> environment) {
    String locale = System.getProperty("heddle.locale");
    if (locale != null) {
      environment.compute("LC_ALL", (_, _) -> locale.isEmpty() ? null : locale);
    }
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
