package dev.heddle.toolkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A temporary folder in which the toolkit's programs run. They are given relative names, so that
 * neither their messages nor their output depend on the folder. A signal that ends this process
 * ends the program too, and removes the folder.
 */
final class ToolFolder implements Closeable {
  /** The exit status of a program, and all that it printed. */
  record Run(int status, String output) {}

  private final Path folder;
  private final Map<String, String> environment;
  private final Thread atExit = new Thread(this::removeAtExit);
  private @Nullable Process running;

  ToolFolder(Map<String, String> environment) throws IOException {
    this.environment = environment;
    // A sandbox may let a build write only there. A relative name would depend on the process.
    Path named = Path.of(environment.getOrDefault("TMPDIR", ""));
    boolean usable = named.isAbsolute() && Files.isDirectory(named);
    Path parent = usable ? named : Path.of(System.getProperty("java.io.tmpdir"));
    folder = Files.createTempDirectory(parent, "heddle-toolkit");
    try {
      Runtime.getRuntime().addShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // A compilation in a shutdown hook is not cut short.
    }
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  Run run(Path program, List<String> arguments) throws IOException {
    var command = new ArrayList<>(arguments);
    command.addFirst(program.toAbsolutePath().toString());
    var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);
    // An interrupt would not end the reading of a pipe.
    Path messages = file("messages");
    Process process = start(builder.redirectOutput(messages.toFile()));
    try {
      process.getOutputStream().close();
      return new Run(process.waitFor(), new String(Files.readAllBytes(messages), UTF_8));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      process.destroyForcibly().onExit().join();
    }
  }

  private synchronized Process start(ProcessBuilder builder) throws IOException {
    running = builder.start();
    return running;
  }

  @Override
  public void close() throws IOException {
    remove();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // The process is ending, and the hook finds nothing to do.
    }
  }

  private void removeAtExit() {
    try {
      remove();
    } catch (IOException _) {
      // Nobody is left to tell.
    }
  }

  private synchronized void remove() throws IOException {
    if (running != null) {
      running.destroyForcibly().onExit().join();
    }
    if (Files.notExists(folder)) {
      return;
    }
    try (var files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
