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

/**
 * A temporary folder in which the toolkit's programs run. They are given relative names, so that
 * neither their messages nor their output depend on the folder.
 */
final class ToolFolder implements Closeable {
  /** The exit status of a program, and all that it printed. */
  record Run(int status, String output) {}

  private final Path folder = Files.createTempDirectory("heddle-toolkit");
  private final Map<String, String> environment;

  ToolFolder(Map<String, String> environment) throws IOException {
    this.environment = environment;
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
    Process process = builder.redirectOutput(messages.toFile()).start();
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
