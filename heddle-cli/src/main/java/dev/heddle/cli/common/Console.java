package dev.heddle.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;

/** The standard streams of one command. */
public record Console(InputStream in, OutputStream out, PrintStream err) {
  public static final Path STANDARD_INPUT = Path.of("/dev/stdin");

  /** The module on standard input. */
  public Source source() {
    try {
      return Source.of("<stdin>", in.readAllBytes());
    } catch (IOException e) {
      throw new UsageException("cannot read standard input: " + FileErrors.reason(e));
    }
  }

  /** Writes to standard output at once. */
  public void print(String text) {
    write(stream -> stream.write(text.getBytes(UTF_8)));
  }

  /** Does as {@link #print} does, with any bytes. */
  public void write(OutputFile.Contents contents) {
    try {
      contents.writeTo(out);
      out.flush();
    } catch (IOException e) {
      throw new UsageException("cannot write to standard output: " + FileErrors.reason(e));
    }
  }
}
