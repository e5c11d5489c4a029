package dev.heddle;

import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.pipeline.Pass;
import dev.heddle.pipeline.PassLog;
import dev.heddle.print.Printer;
import dev.heddle.util.Interruption;
import java.time.Duration;
import java.util.function.Supplier;

/** Times and prints passes for a {@link PassListener}. The listener's own time is left out. */
final class ListenerLog implements PassLog {
  private final PassListener listener;
  private long start = System.nanoTime();

  ListenerLog(PassListener listener) {
    this.listener = listener;
  }

  @Override
  public void ran(Pass pass, Function function) {
    report(pass, () -> Printer.print(function));
  }

  @Override
  public void ran(Pass pass, IrModule module) {
    report(pass, () -> Printer.print(module));
  }

  @Override
  public void spent(Pass pass) {
    listener.passFinished(pass.label(), Duration.ofNanos(System.nanoTime() - start));
    Interruption.check();
    start = System.nanoTime();
  }

  private void report(Pass pass, Supplier<String> ir) {
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    String name = pass.label();
    listener.passFinished(name, time);
    if (listener.wantsIrAfter(name)) {
      listener.irAfter(name, ir.get());
    }
    Interruption.check();
    start = System.nanoTime();
  }
}
