package dev.heddle.cli.run;

import dev.heddle.cli.common.Console;
import dev.heddle.run.SimulatorOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * One line on the terminal that shows how far a long launch has got. The kernel's output passes
 * through here, so that the line can make way for it.
 */
final class ProgressLine extends OutputStream implements SimulatorOptions.Progress {
  private static final long SECOND = 1_000_000_000;

  private final OutputStream output;
  private final Consumer<String> terminal;
  private final LongSupplier clock;
  private boolean started;
  private long start;
  private long secondsShown;
  private int width;
  private boolean inMidLine;

  ProgressLine(OutputStream output, Consumer<String> terminal, LongSupplier clock) {
    this.output = output;
    this.terminal = terminal;
    this.clock = clock;
  }

  /** Java cannot tell whether standard error is a terminal, so the launcher says it. */
  static ProgressLine on(Console console) {
    Consumer<String> terminal =
        Boolean.getBoolean("heddle.terminal") ? console.err()::print : _ -> {};
    return new ProgressLine(console.out(), terminal, System::nanoTime);
  }

  @Override
  public void report(long finishedBlocks, long blocks) {
    if (!started) {
      started = true;
      start = clock.getAsLong();
    }
    long seconds = (clock.getAsLong() - start) / SECOND;
    if (seconds > secondsShown && !inMidLine) {
      String line = finishedBlocks + " of " + blocks + " blocks done after " + seconds + " s";
      terminal.accept("\r" + line);
      secondsShown = seconds;
      width = line.length();
    }
  }

  void erase() {
    if (width > 0) {
      terminal.accept("\r" + " ".repeat(width) + "\r");
      width = 0;
    }
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (length > 0) {
      erase();
      output.write(bytes, offset, length);
      inMidLine = bytes[offset + length - 1] != '\n';
    }
  }

  @Override
  public void flush() throws IOException {
    output.flush();
  }
}
