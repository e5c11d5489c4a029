package dev.heddle.bench.kernels;

import static dev.heddle.bench.kernels.Measurement.geometricMean;

import dev.heddle.bench.common.Command;
import dev.heddle.bench.common.Failure;
import dev.heddle.bench.common.Workload;
import dev.heddle.run.Device;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Holds Heddle's code for the project's own kernels, raw and optimised, against LLVM's. */
public final class KernelBenchmark {
  private static final String WEAK_SPOTS = "weak";
  private static final double MEAN_LIMIT = 1.00;
  private static final double WEAK_SPOT_LIMIT = 0.50;
  private static final int TIMED_LAUNCHES = 20;
  private static final BinaryOperator<Work> FASTER =
      BinaryOperator.minBy(Comparator.comparing(Work::time));

  private final Command command;
  private final Runner runner;
  private final boolean onGpu;

  private KernelBenchmark(Command command, Runner runner) {
    this.command = command;
    this.runner = runner;
    String device = command.value("device", "cpu");
    if (!List.of("cpu", "gpu").contains(device)) {
      throw new Failure("--device is cpu or gpu, not " + device);
    }
    this.onGpu = device.equals("gpu");
  }

  /** Exits with 1 if results differ or a limit is passed. */
  public static void main(String[] words) {
    System.exit(Command.run(words, List.of("device=", "folder=", "only="), KernelBenchmark::run));
  }

  private static boolean run(Command command) throws IOException {
    try (Runner runner = new Runner(command)) {
      var benchmark = new KernelBenchmark(command, runner);
      benchmark.runAll("optimised", false);
      benchmark.runAll("raw", true);
      return runner.succeeded();
    }
  }

  private void runAll(String stage, boolean raw) throws IOException {
    System.out.printf(
        "%n%-18s%29s%29s%n", stage, "instructions: Heddle/LLVM", "accesses: Heddle/LLVM");
    List<Measurement> ordinary = new ArrayList<>();
    for (var entry : LaunchTable.read("kernels.txt", command).entrySet()) {
      String name = entry.getKey();
      Path source = Command.project("bench/cuda/" + name + ".cu");
      Workload module =
          runner.reference().frontEnd(name, source, source.resolveSibling("device.h"), raw);
      List<Measurement> counts =
          runner.compare(module, entry.getValue(), Runner::countingSimulator);
      counts.forEach(KernelBenchmark::printCounts);
      if (name.equals(WEAK_SPOTS)) {
        counts.forEach(this::checkWeakSpot);
      } else {
        ordinary.addAll(counts);
      }
      if (onGpu) {
        printTimes(module, entry.getValue());
      }
    }
    if (!ordinary.isEmpty()) {
      checkMeans(stage, ordinary);
    }
  }

  private static void printCounts(Measurement m) {
    System.out.printf(
        "%-18s%12d%10d%7.2f%12d%10d%7.2f%n",
        m.kernel(),
        m.heddle().instructions(),
        m.llvm().instructions(),
        m.instructionRatio(),
        m.heddle().accesses(),
        m.llvm().accesses(),
        m.accessRatio());
  }

  private void printTimes(Workload module, List<Scenario> scenarios) throws IOException {
    List<Scenario> repeated =
        Collections.nCopies(TIMED_LAUNCHES, scenarios).stream().flatMap(List::stream).toList();
    Map<String, Measurement> best = new LinkedHashMap<>();
    for (Measurement m : runner.compare(module, repeated, Device::gpu)) {
      best.merge(m.kernel(), m, KernelBenchmark::fastest);
    }
    for (Measurement m : best.values()) {
      System.out.printf(
          "%-18s%12d%10d%7.2f ns on the GPU%n",
          m.kernel(), m.heddle().time().toNanos(), m.llvm().time().toNanos(), m.timeRatio());
    }
  }

  private static Measurement fastest(Measurement a, Measurement b) {
    return new Measurement(
        a.module(),
        a.kernel(),
        FASTER.apply(a.heddle(), b.heddle()),
        FASTER.apply(a.llvm(), b.llvm()));
  }

  private void checkWeakSpot(Measurement m) {
    if (Math.min(m.instructionRatio(), m.accessRatio()) > WEAK_SPOT_LIMIT) {
      runner.fail(
          m.kernel() + " needs more than half of both LLVM's instructions and its accesses");
    }
  }

  /** The weak spots are left out, because they would hide a loss on ordinary code. */
  private void checkMeans(String stage, List<Measurement> ordinary) {
    double instructions = geometricMean(ordinary, Measurement::instructionRatio);
    double accesses = geometricMean(ordinary, Measurement::accessRatio);
    System.out.printf(
        "%s: %d kernels without the weak spots average %.3f of LLVM's instructions, %.3f of its accesses%n",
        stage, ordinary.size(), instructions, accesses);
    boolean allKernels = command.value("only", "").isEmpty();
    if (allKernels && Math.max(instructions, accesses) > MEAN_LIMIT) {
      runner.fail(stage + " kernels do more work than LLVM's");
    }
  }
}
