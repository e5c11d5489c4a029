package dev.heddle.cli.common;

import dev.heddle.PassListener;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Prints what {@code --print-after} and {@code --time-passes} ask for. */
final class PassReport implements PassListener {
  static final String EVERY_PASS = "all";

  private final List<String> printAfter;
  private final Consumer<String> log;
  private final Map<String, Duration> times = new LinkedHashMap<>();

  PassReport(List<String> printAfter, Consumer<String> log) {
    this.printAfter = printAfter;
    this.log = log;
  }

  @Override
  public boolean wantsIrAfter(String pass) {
    return printAfter.contains(pass) || printAfter.contains(EVERY_PASS);
  }

  @Override
  public void irAfter(String pass, String ir) {
    log.accept("; *** IR after " + pass + " ***\n" + ir);
  }

  @Override
  public void passFinished(String pass, Duration time) {
    times.merge(pass, time, Duration::plus);
  }

  /** Prints each pass's total, in the order of their first runs. */
  void printTimes() {
    Duration total = times.values().stream().reduce(Duration.ZERO, Duration::plus);
    times.forEach((pass, time) -> printTime(pass, time, total));
    printTime("total", total, total);
  }

  private void printTime(String name, Duration time, Duration total) {
    double share = 100.0 * time.toNanos() / Math.max(1, total.toNanos());
    log.accept(
        String.format(Locale.ROOT, "%10.3f ms %5.1f%%  %s\n", time.toNanos() / 1e6, share, name));
  }
}
