package dev.heddle.cli.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * Starts a server for later callers, from one that compiles in its own process. Unlike a shell,
 * Java can close every descriptor that the new process would inherit.
 */
public final class Starter {
  /** With a smaller heap, a second JVM would compete with the build for memory. */
  private static final long SMALLEST_HEAP = 400L << 20;

  /** In a session of its own, the server gets no signal that is meant for its first caller. */
  private static final String DETACH =
      "mkfifo -m 600 requests && { setsid \"$0\" server serve <>requests & }";

  private Starter() {}

  /** Does nothing if a server runs, or another caller is starting one, or none is wanted. */
  public static void startIfMissing() {
    try {
      Optional<Launcher> launcher = Launcher.ofThisProcess();
      if (launcher.isPresent() && obstacle(launcher.get()).isEmpty()) {
        start(launcher.get(), ServerFolder.of(launcher.get()));
      }
    } catch (IOException | InvalidPathException _) {
      // The job does not need a server, and its messages must not depend on one.
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** The {@code bin/heddle} that started this process, if it would hand a job to a server. */
  public static Optional<Path> servingLauncher() {
    return Launcher.ofThisProcess()
        .filter(launcher -> launcher.obstacle().isEmpty())
        .map(launcher -> launcher.root().resolve("bin/heddle"));
  }

  /** Why this process would not start a server, or the empty string. */
  static String obstacle(Launcher launcher) throws IOException {
    if (!launcher.obstacle().isEmpty()) {
      return launcher.obstacle();
    }
    if (Proc.SELF.isRestricted(Proc.SELF.rights())) {
      return "this process is traced, or has a ulimit on time, memory or file size";
    }
    return Runtime.getRuntime().maxMemory() < SMALLEST_HEAP ? "there is too little memory" : "";
  }

  private static void start(Launcher launcher, ServerFolder folder)
      throws IOException, InterruptedException {
    folder.create();
    if (Files.exists(folder.starting) && !folder.isStarting()) {
      Files.delete(folder.starting);
    }
    // Of many callers that come at once, this fails for all but one.
    Files.createFile(folder.starting);
    if (folder.isLocked()) {
      Files.delete(folder.starting);
      return;
    }
    Files.deleteIfExists(folder.requests);
    Files.deleteIfExists(folder.installation);
    Files.createSymbolicLink(folder.installation, launcher.root());
    var command =
        new ProcessBuilder("/bin/sh", "-c", DETACH, launcher.root() + "/bin/heddle")
            .directory(folder.path.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.log.toFile());
    command.environment().keySet().retainAll(Set.of("PATH", Server.IDLE_VARIABLE));
    command.start().waitFor();
  }
}
