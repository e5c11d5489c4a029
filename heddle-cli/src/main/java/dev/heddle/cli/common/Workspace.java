package dev.heddle.cli.common;

import dev.heddle.run.scratch.ScratchFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The temporary folder and the running program of one command. Both go when it closes, and when a
 * signal ends Heddle.
 */
public final class Workspace implements AutoCloseable {
  private final ScratchFolder folder;

  /** Makes the folder, which is named after the command. */
  public Workspace(String command) {
    String place = System.getenv().getOrDefault("TMPDIR", "");
    Path parent = Path.of(place.isEmpty() ? System.getProperty("java.io.tmpdir") : place);
    try {
      folder = new ScratchFolder(parent, "heddle-" + command);
    } catch (IOException e) {
      throw new UsageException("cannot make a folder in '" + parent + "': " + FileErrors.reason(e));
    }
  }

  public Path folder() {
    return folder.path();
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
    restoreLocale(builder.environment());
    return folder.run(builder);
  }

  /** The launcher has set the locale for Java's sake. */
  private static void restoreLocale(Map<String, String> environment) {
    String locale = System.getProperty("heddle.locale");
    if (locale != null) {
      environment.compute("LC_ALL", (_, _) -> locale.isEmpty() ? null : locale);
    }
  }

  @Override
  public void close() {
    folder.close();
  }
}
