package dev.heddle.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.cli.common.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Stands in for a job's standard streams, and puts what it printed as the client reads it. */
final class Answer {
  private static final byte[] ASK_FOR_INPUT = "input\n".getBytes(UTF_8);

  /** The client reads messages a byte at a time, so it starts a JVM sooner than read more. */
  private static final int MOST_MESSAGE_BYTES = 64 << 10;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private boolean lacksInput;

  /**
   * The streams for the job.
   *
   * @param spool the ticket to which the client has added its standard input, if it has
   */
  Console console(@Nullable Path spool) throws IOException {
    return new Console(
        spool == null ? missingInput() : spooled(spool), out, new PrintStream(err, true, UTF_8));
  }

  private InputStream missingInput() {
    return new InputStream() {
      @Override
      public int read() {
        return read(new byte[1], 0, 1);
      }

      @Override
      public int read(byte[] bytes, int offset, int length) {
        lacksInput = true;
        throw new Declined("standard input is still with the caller");
      }
    };
  }

  private static InputStream spooled(Path spool) throws IOException {
    if (Files.size(spool) > RemoteCaller.LARGEST_INPUT) {
      throw new Declined("standard input is too large");
    }
    InputStream in = Files.newInputStream(spool);
    in.skipNBytes(ASK_FOR_INPUT.length);
    return in;
  }

  /** Whether the job ended because it came to read standard input. */
  boolean lacksInput() {
    return lacksInput;
  }

  void askForInput(OutputStream ticket) throws IOException {
    ticket.write(ASK_FOR_INPUT);
  }

  void writeTo(OutputStream ticket, int status) throws IOException {
    String messages = err.toString(UTF_8);
    boolean wholeLines = messages.isEmpty() || messages.endsWith("\n");
    if (err.size() > MOST_MESSAGE_BYTES || !wholeLines || messages.contains("\0")) {
      throw new Declined("a shell cannot pass on these messages");
    }
    int lines = messages.length() - messages.replace("\n", "").length();
    ticket.write((status + " " + lines + " " + out.size() + "\n" + messages).getBytes(UTF_8));
    out.writeTo(ticket);
  }
}
