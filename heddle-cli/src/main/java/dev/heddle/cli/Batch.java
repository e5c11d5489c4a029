package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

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
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Console console;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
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
      for (String next = batch.readLine(jobs); next != null; next = batch.readLine(jobs)) {
        String job = next;
        server.submit(() -> words(job), batch);
      }
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
    return batch.status;
  }

  /** Only a line feed ends a line, so that a client can count on one answer for each. */
  private @Nullable String readLine(InputStream jobs) throws IOException {
    line.reset();
    for (int c = jobs.read(); c != '\n'; c = jobs.read()) {
      if (c < 0) {
        return line.size() == 0 ? null : line.toString(UTF_8);
      }
      if (line.size() == LONGEST_LINE) {
        throw new IOException("a line is longer than the limit of " + LONGEST_LINE + " bytes");
      }
      line.write(c);
    }
    return line.toString(UTF_8);
  }

  private static List<String> words(String line) {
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
