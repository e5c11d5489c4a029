package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.ShellWords;
import dev.heddle.cli.common.UsageException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code --batch}: one compile command line per line in, one line of answer for each out. */
final class Batch implements JobServer.Answer {
  private static final int LONGEST_LINE = 1 << 20;

  /** A longer line is taken for a stream that has no lines, and ends the batch. */
  private static final int LONGEST_SKIPPED = 64 << 20;

  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Console console;
  private int status;

  private Batch(Console console) {
    this.console = console;
  }

  /** Runs the jobs in a file, or on standard input, and returns the worst exit status. */
  static int run(String file, Job defaults, int threads, Console console) {
    var batch = new Batch(console);
    try (InputStream jobs =
            new BufferedInputStream(
                file.equals("-") ? console.in() : Files.newInputStream(Arguments.path(file)));
        var server = new JobServer(defaults, threads)) {
      for (byte[] next = readLine(jobs); next != null; next = readLine(jobs)) {
        byte[] line = next;
        server.submit(() -> words(line), batch);
      }
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
    return batch.status;
  }

  /**
   * Only a line feed ends a line, so that a client can count on one answer for each. A line that is
   * too long is cut just past the limit.
   */
  private static byte @Nullable [] readLine(InputStream jobs) throws IOException {
    var line = new ByteArrayOutputStream();
    for (int c = jobs.read(), length = 0; c != '\n'; c = jobs.read(), length++) {
      if (c < 0) {
        return length == 0 ? null : line.toByteArray();
      }
      if (length <= LONGEST_LINE) {
        line.write(c);
      } else if (length == LONGEST_SKIPPED) {
        throw new IOException("there is no line break in " + LONGEST_SKIPPED + " bytes");
      }
    }
    return line.toByteArray();
  }

  private static List<String> words(byte[] bytes) {
    if (bytes.length > LONGEST_LINE) {
      throw new UsageException("the line is longer than the limit of " + LONGEST_LINE + " bytes");
    }
    String line = new String(bytes, UTF_8);
    return ShellWords.split(line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line);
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
