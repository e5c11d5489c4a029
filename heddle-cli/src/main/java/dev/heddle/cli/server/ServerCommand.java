package dev.heddle.cli.server;

import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** {@code heddle server}: asks about this installation's background compiler, or stops it. */
public final class ServerCommand {
  private static final String USAGE =
      """
      Usage: heddle server status|stop

      The first compilation leaves a compiler running in the background, to which later ones hand
      their work. It ends after three idle minutes. HEDDLE_SERVER=off does without it.
      """;

  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final Duration GLANCE = Duration.ofMillis(10);

  private final Launcher launcher;
  private final ServerFolder folder;

  private ServerCommand() {
    launcher =
        Launcher.ofThisProcess()
            .orElseThrow(() -> new UsageException("only bin/heddle can reach the server"));
    folder = ServerFolder.of(launcher);
  }

  /** Runs the command on the words after its name, and returns the exit status. */
  public static int run(List<String> words, ServedCommand served, Console console) {
    try {
      // Only the Starter asks for this, and the launcher adds the files of the build.
      var here = new ServerFolder(Path.of("").toAbsolutePath());
      if (words.indexOf("serve") == 0 && Proc.SELF.holds(0, here.requests)) {
        Server.run(here, served, words.stream().skip(1).map(Path::of).toList());
        return 0;
      }
      console.print(
          switch (String.join(" ", words)) {
            case "status" -> new ServerCommand().status();
            case "stop" -> new ServerCommand().stop();
            case "--help", "-help", "-h" -> USAGE;
            default -> throw new UsageException("say heddle server status, or heddle server stop");
          });
      return 0;
    } catch (IOException e) {
      throw new UsageException("the server's files: " + FileErrors.reason(e));
    }
  }

  private String status() throws IOException {
    Optional<ProcessHandle> server = find();
    String state =
        server.isEmpty()
            ? "not running\n"
            : "running as process %d; jobs served: %s\n"
                .formatted(server.get().pid(), Files.readString(folder.jobs));
    String obstacle = obstacle();
    return state + (obstacle.isEmpty() ? "" : "not used here: " + obstacle + "\n");
  }

  private String obstacle() throws IOException {
    String obstacle = Starter.obstacle(launcher);
    if (!obstacle.isEmpty()) {
      return obstacle;
    }
    try {
      folder.create();
    } catch (IOException _) {
      return folder.path + " must be in folders that only you can use";
    }
    return folder.isStarting() ? "it has not started; see " + folder.log : "";
  }

  private String stop() {
    Optional<ProcessHandle> found = find();
    if (found.isEmpty()) {
      return "not running\n";
    }
    ProcessHandle server = found.get();
    // A process that has ended counts as alive until its parent notices, but has no command.
    BooleanSupplier hasEnded = () -> !server.isAlive() || server.info().command().isEmpty();
    server.destroy();
    if (!await(hasEnded) && !(server.destroyForcibly() && await(hasEnded))) {
      throw new UsageException("the server, process " + server.pid() + ", does not stop");
    }
    return "stopped\n";
  }

  private Optional<ProcessHandle> find() {
    if (!folder.isPrivate()) {
      return Optional.empty();
    }
    await(() -> !folder.isStarting());
    return folder.server();
  }

  /** Returns whether it came true in time. */
  private static boolean await(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        return false;
      }
      LockSupport.parkNanos(GLANCE.toNanos());
    }
    return true;
  }
}
