package dev.heddle.run.scratch;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A temporary folder and one running program. Neither outlives its closing, or a signal to the JVM.
 */
public final class ScratchFolder implements AutoCloseable {
  private final Path path;
  private final Thread atExit = new Thread(this::clear);
  private @Nullable Process running;
  private boolean cleared;

  /** Makes a folder whose name starts with a prefix. */
  public ScratchFolder(Path parent, String prefix) throws IOException {
    path = Files.createTempDirectory(parent, prefix).toAbsolutePath();
    try {
      Runtime.getRuntime().addShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // The caller is itself a shutdown hook, which the JVM waits for.
    }
  }

  /** Returns the folder's absolute name. */
  public Path path() {
    return path;
  }

  /** Returns the name of a file in the folder. */
  public Path resolve(String file) {
    return path.resolve(file);
  }

  /** Runs a program, and returns its exit status. */
  public int run(ProcessBuilder builder) throws IOException {
    try {
      return start(builder).waitFor();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  private synchronized Process start(ProcessBuilder builder) throws IOException {
    if (cleared) {
      throw new InterruptedIOException("interrupted");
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
    try (Stream<Path> files = Files.walk(path)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException _) {
      // It has gone already.
    }
  }

  @Override
  public void close() {
    clear();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // The JVM is ending.
    }
  }
}
