package dev.heddle.run.sass.cubin;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A temporary folder and the program that runs in it. Neither outlives a signal to the JVM. */
final class ScratchFolder implements Closeable {
  private final Path path = Files.createTempDirectory("heddle-sass");
  private final Thread atExit = new Thread(this::abandon);
  private @Nullable Process program;

  ScratchFolder() throws IOException {
    try {
      Runtime.getRuntime().addShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // The caller is itself a shutdown hook, which the JVM waits for.
    }
  }

  Path resolve(String file) {
    return path.resolve(file);
  }

  /** Starts a program here, once the one before it has ended. */
  synchronized Process start(ProcessBuilder builder) throws IOException {
    program = builder.directory(path.toFile()).start();
    return program;
  }

  @Override
  public synchronized void close() throws IOException {
    if (program != null) {
      program.destroyForcibly().onExit().join();
    }
    if (Files.exists(path)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
        for (Path file : files) {
          Files.delete(file);
        }
      }
      Files.delete(path);
    }
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // The JVM is ending.
    }
  }

  private void abandon() {
    try {
      close();
    } catch (IOException _) {
      // There is no caller to tell.
    }
  }
}
