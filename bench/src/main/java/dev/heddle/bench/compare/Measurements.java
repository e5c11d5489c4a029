package dev.heddle.bench.compare;

import dev.heddle.bench.common.Llvm;
import dev.heddle.bench.common.Processes;
import dev.heddle.bench.common.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Takes each figure of the comparison. Every time is the least of several runs. */
final class Measurements {
  private static final int START_RUNS = 15;
  private static final int PROCESS_RUNS = 2;
  private static final int WARM_RUNS = 3;
  private static final String TRIVIAL_MODULE =
      """
      target triple = "nvptx64-nvidia-cuda"
      define ptx_kernel void @store(ptr %to, i32 %value) {
        store i32 %value, ptr %to
        ret void
      }
      """;

  /** The seconds that each compiler takes for a trivial module. */
  record StartUp(double llvm, double heddle) {}

  private final String heddle;
  private final Llvm llvm;
  private final Processes processes;
  private final List<Workload> workloads;

  Measurements(String heddle, Llvm llvm, List<Workload> workloads) {
    this.heddle = heddle;
    this.llvm = llvm;
    this.workloads = workloads;
    processes = llvm.processes();
  }

  StartUp startUp() throws IOException {
    Path file = Files.writeString(processes.file("trivial.ll"), TRIVIAL_MODULE);
    Workload trivial = new Workload(file, List.of(), false, false);
    return new StartUp(
        processes.seconds(START_RUNS, llvm.commands(trivial)),
        processes.seconds(START_RUNS, List.of(oneProcess(trivial, 1))));
  }

  List<Timing> timings(StartUp startUp, Duration warmUp) throws IOException {
    double[] warm = warm(warmUp);
    List<Timing> timings = new ArrayList<>();
    for (Workload workload : workloads) {
      List<List<String>> commands = llvm.commands(workload);
      double theirs = processes.seconds(PROCESS_RUNS, commands);
      // The bound keeps noise in the start-up time from making a tiny module's time negative.
      double resident = Math.max(theirs - commands.size() * startUp.llvm(), theirs / 10);
      timings.add(new Timing(workload, theirs, resident, warm[timings.size()], cold(workload, 1)));
    }
    return timings;
  }

  private double[] warm(Duration warmUp) throws IOException {
    double[] least = new double[workloads.size()];
    Arrays.fill(least, Double.MAX_VALUE);
    try (Server server = server()) {
      long end = System.nanoTime() + warmUp.toNanos();
      for (int job = 0; System.nanoTime() < end; job++) {
        server.compile(workloads.get(job % least.length));
      }
      for (int job = 0; job < WARM_RUNS * least.length; job++) {
        int index = job % least.length;
        least[index] = Math.min(least[index], server.compile(workloads.get(index)));
      }
    }
    return least;
  }

  double cold(Workload workload, int threads) throws IOException {
    return processes.seconds(PROCESS_RUNS, List.of(oneProcess(workload, threads)));
  }

  /** The seconds for all modules as one batch, the JVM's start included. */
  double batch(int threads) throws IOException {
    StringBuilder jobs = new StringBuilder();
    for (int i = 0; i < workloads.size(); i++) {
      jobs.append(workloads.get(i).job(processes.file(i + ".ptx")));
    }
    Path file = Files.writeString(processes.file("jobs"), jobs);
    return processes.seconds(
        PROCESS_RUNS, List.of(List.of(heddle, "--batch=" + file, "--threads=" + threads)));
  }

  long peakMebibytes(Workload workload) throws IOException {
    return processes.peakMebibytes(oneProcess(workload, 1));
  }

  long llvmPeakMebibytes(Workload workload) throws IOException {
    long peak = 0;
    for (List<String> command : llvm.commands(workload)) {
      peak = Math.max(peak, processes.peakMebibytes(command));
    }
    return peak;
  }

  /**
   * The resident size of a server after each of some rounds of jobs, which cycle over the modules.
   */
  List<Long> serverMebibytes(int rounds, int jobsInRound) throws IOException {
    List<Long> sizes = new ArrayList<>();
    try (Server server = server()) {
      for (int job = 1; job <= rounds * jobsInRound; job++) {
        server.compile(workloads.get(job % workloads.size()));
        if (job % jobsInRound == 0) {
          sizes.add(server.residentMebibytes());
        }
      }
    }
    return sizes;
  }

  private Server server() throws IOException {
    return new Server(heddle, processes.file("served.ptx"));
  }

  private List<String> oneProcess(Workload workload, int threads) {
    return workload.command(heddle, "--threads=" + threads, workload.file(), "-o", "-");
  }
}
