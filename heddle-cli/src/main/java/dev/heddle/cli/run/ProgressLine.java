package dev.heddle.cli.run;

import dev.heddle.run.SimulatorOptions;
import java.io.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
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

  /** The terminal is looked for only once there is something to show, as that takes a while. */
  static ProgressLine onTerminal(OutputStream output) {
    return new ProgressLine(output, ProgressLine::show, System::nanoTime);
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

  private static void show(String text) {
    Optional.ofNullable(System.console())
        .filter(Console::isTerminal)
        .ifPresent(console -> console.writer().append(text).flush());
  }
}
