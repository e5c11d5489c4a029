package dev.heddle.bench.compare;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.heddle.bench.common.Workload;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The figures as Markdown. */
final class Tables {
  private static final double SMALL_MODULE_SECONDS = 0.02;
  private static final int SMALL_JOBS = 500;
  private static final int BATCH_ROUNDS = 5;
  private static final int JOBS_IN_ROUND = 2000;

  private final Measurements measurements;
  private final List<Timing> timings;
  private final int cores = Runtime.getRuntime().availableProcessors();

  Tables(Measurements measurements, List<Timing> timings) {
    this.measurements = measurements;
    this.timings = timings;
  }

  String modules() {
    String head = head("Module", "LLVM", "Warm", "Speed-up", "A process", "Speed-up");
    return timings.stream().map(Tables::module).collect(joining("", head, ""));
  }

  private static String module(Timing timing) {
    return row(
        "`" + timing.workload().name() + "`",
        time(timing.llvm()),
        time(timing.warm()),
        times(timing.warmGain()),
        time(timing.served()),
        times(timing.servedGain()));
  }

  String summary() throws IOException {
    double llvm = timings.stream().mapToDouble(Timing::llvm).sum();
    Predicate<Timing> llcAlone = timing -> timing.workload().needsOnlyLlc();
    String off = "A process each, with `HEDDLE_SERVER=off`";
    return head("How Heddle is called, on one thread", "Modules", "Speed-up", "Worst module")
        + mean("A process each", _ -> true, Timing::servedGain)
        + total("The same, in a first build", timings.size(), measurements.firstBuild(), llvm)
        + mean(off, _ -> true, Timing::aloneGain)
        + total("One `--batch` of all", timings.size(), measurements.batch(1), llvm)
        + smallJobs()
        + mean("Warm, against `llc`", llcAlone, Timing::warmGain)
        + mean("Warm, against `llvm-link`, `opt` and `llc`", llcAlone.negate(), Timing::warmGain)
        + row("The Java API's first call: " + time(measurements.firstCompilation()), 1, "", "");
  }

  /** What a JIT compiler sees in a short run, beside an LLVM that it has embedded. */
  private String smallJobs() throws IOException {
    List<Timing> small =
        timings.stream().filter(timing -> timing.llvmResident() < SMALL_MODULE_SECONDS).toList();
    if (small.isEmpty()) {
      return "";
    }
    List<Timing> jobs =
        IntStream.range(0, SMALL_JOBS).mapToObj(i -> small.get(i % small.size())).toList();
    return total(
        "A new `--batch -` with " + SMALL_JOBS + " small jobs",
        small.size(),
        measurements.newBatch(jobs.stream().map(Timing::workload).toList()),
        jobs.stream().mapToDouble(Timing::llvmResident).sum());
  }

  private static String total(String label, int modules, double ours, double llvm) {
    return row(
        label + ": " + time(ours) + " against " + time(llvm), modules, times(llvm / ours), "");
  }

  private String mean(String label, Predicate<Timing> chosen, ToDoubleFunction<Timing> gain) {
    var logs = timings.stream().filter(chosen).mapToDouble(gain).map(Math::log).summaryStatistics();
    return logs.getCount() == 0
        ? ""
        : row(
            label,
            logs.getCount(),
            times(Math.exp(logs.getAverage())),
            times(Math.exp(logs.getMin())));
  }

  String threads() throws IOException {
    Workload slowest = slowest();
    return head("Run", "1 thread", cores + " threads", "Speed-up")
        + gain("One `--batch` of all", measurements.batch(1), measurements.batch(cores))
        + gain(
            "One process, `" + slowest.name() + "`",
            measurements.alone(slowest, 1),
            measurements.alone(slowest, cores));
  }

  private static String gain(String label, double before, double after) {
    return row(label, time(before), time(after), times(before / after));
  }

  String memory() throws IOException {
    Workload slowest = slowest();
    String sizes =
        measurements.batchMebibytes(BATCH_ROUNDS, JOBS_IN_ROUND).stream()
            .map(String::valueOf)
            .collect(joining(", "));
    return head("Resident size", "MiB")
        + row("LLVM's peak, `" + slowest.name() + "`", measurements.llvmPeakMebibytes(slowest))
        + row("Heddle's peak, the same module", measurements.peakMebibytes(slowest))
        + row("`--batch -`, after every " + JOBS_IN_ROUND + " jobs", sizes);
  }

  private Workload slowest() {
    return Collections.max(timings, comparingDouble(Timing::llvm)).workload();
  }

  private static String head(String... titles) {
    return row((Object[]) titles) + "|---" + "|--:".repeat(titles.length - 1) + "|\n";
  }

  private static String row(Object... cells) {
    return List.of(cells).stream().map(Object::toString).collect(joining(" | ", "| ", " |\n"));
  }

  private static String time(double seconds) {
    return seconds >= 1
        ? String.format(Locale.ROOT, "%.2f s", seconds)
        : String.format(Locale.ROOT, seconds < 0.01 ? "%.1f ms" : "%.0f ms", seconds * 1e3);
  }

  private static String times(double ratio) {
    return String.format(Locale.ROOT, ratio < 1 ? "%.2fx" : "%.1fx", ratio);
  }
}
