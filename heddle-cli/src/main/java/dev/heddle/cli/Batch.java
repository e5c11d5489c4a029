package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.Failure;
import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.ShellWords;
import dev.heddle.cli.common.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** {@code --batch}: one compile command line per line in, one line of answer for each out. */
final class Batch implements JobServer.Answer {
  /** The most bytes of lines that are checked against each other before their jobs start. */
  private static final int LOOK_AHEAD = 16 << 20;

  /** What a line counts for at least, since even an empty one takes memory. */
  private static final int SHORTEST_LINE = 64;

  private record Waiting(JobServer.Task task, int bytes) {}

  private final Console console;
  private final Queue<Waiting> waiting = new ArrayDeque<>();
  private int waitingBytes;
  private int status;

  private Batch(Console console) {
    this.console = console;
  }

  /** Runs the jobs in a file, or on standard input, and returns the worst exit status. */
  static int run(String file, Job defaults, int threads, Console console) {
    var batch = new Batch(console);
    boolean isStream = file.equals("-");
    Path list = isStream ? Console.STANDARD_INPUT : Arguments.path(file);
    try (InputStream jobs = isStream ? console.in() : Files.newInputStream(list);
        var server = new JobServer(defaults, threads)) {
      server.reserve(list, "list of jobs");
      batch.serve(new JobLines(jobs, Files.isRegularFile(list)), server);
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
    return batch.status;
  }

  /** Takes in every line that has arrived before it starts one, which may endanger their files. */
  private void serve(JobLines lines, JobServer server) throws IOException {
    while (true) {
      byte[] line =
          waiting.isEmpty() ? lines.take() : waitingBytes < LOOK_AHEAD ? lines.poll() : null;
      if (line != null) {
        int bytes = Math.max(line.length, SHORTEST_LINE);
        waiting.add(new Waiting(server.accept(() -> words(line), this), bytes));
        waitingBytes += bytes;
      } else if (waiting.isEmpty()) {
        return;
      } else {
        Waiting first = waiting.remove();
        waitingBytes -= first.bytes;
        server.start(first.task);
      }
    }
  }

  private static List<String> words(byte[] line) {
    if (line.length > JobLines.LONGEST) {
      throw new UsageException(
          "the line is longer than the limit of " + JobLines.LONGEST + " bytes");
    }
    return ShellWords.split(Arguments.withoutByteOrderMark(new String(line, UTF_8)));
  }

  @Override
  public void give(String log, @Nullable Failure failure) {
    if (!log.isEmpty()) {
      console.err().print(log);
    }
    if (failure == null) {
      console.print("ok\n");
    } else {
      status = Math.max(status, failure.status());
      console.err().print(failure.trace());
      console.print("error " + failure.message().replaceAll("\\s*\\R\\s*", " ") + "\n");
    }
  }
}
