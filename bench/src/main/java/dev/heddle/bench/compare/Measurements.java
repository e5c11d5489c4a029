package dev.heddle.bench.compare;

import dev.heddle.bench.common.Llvm;
import dev.heddle.bench.common.Processes;
import dev.heddle.bench.common.Workload;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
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

  private interface Stopwatch {
    double seconds(Workload workload) throws IOException;
  }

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

  private Workload trivial() throws IOException {
    Path file = Files.writeString(processes.file("trivial.ll"), TRIVIAL_MODULE);
    return new Workload(file, List.of(), false, false);
  }

  List<Timing> timings(Duration warmUp) throws IOException {
    double llvmStart = processes.seconds(START_RUNS, llvm.commands(trivial()));
    double[] warm;
    try (OpenBatch batch = openBatch()) {
      warm = afterWarmUp(warmUp, batch::compile);
    }
    double[] served = afterWarmUp(warmUp, this::served);
    stopServer();
    List<Timing> timings = new ArrayList<>();
    for (Workload workload : workloads) {
      List<List<String>> commands = llvm.commands(workload);
      double theirs = processes.seconds(PROCESS_RUNS, commands);
      // The bound keeps noise in the start-up time from making a tiny module's time negative.
      double resident = Math.max(theirs - commands.size() * llvmStart, theirs / 10);
      int i = timings.size();
      timings.add(new Timing(workload, theirs, resident, warm[i], served[i], alone(workload, 1)));
    }
    return timings;
  }

  /** The least time of each module, once the modules have been compiled in turn for a while. */
  private double[] afterWarmUp(Duration warmUp, Stopwatch compile) throws IOException {
    double[] least = new double[workloads.size()];
    Arrays.fill(least, Double.MAX_VALUE);
    long end = System.nanoTime() + warmUp.toNanos();
    for (int job = 0; System.nanoTime() < end; job++) {
      compile.seconds(workloads.get(job % least.length));
    }
    for (int job = 0; job < WARM_RUNS * least.length; job++) {
      int index = job % least.length;
      least[index] = Math.min(least[index], compile.seconds(workloads.get(index)));
    }
    return least;
  }

  private double served(Workload workload) throws IOException {
    return processes.seconds(1, List.of(workload.command(heddle, workload.file(), "-o", "-")));
  }

  /** The seconds for all modules, a process each, when no background compiler runs at first. */
  double firstBuild() throws IOException {
    stopServer();
    double sum = 0;
    for (Workload workload : workloads) {
      sum += served(workload);
    }
    stopServer();
    return sum;
  }

  private void stopServer() throws IOException {
    processes.run(List.of(List.of(heddle, "server", "stop")), Redirect.DISCARD);
  }

  /** The seconds for a new {@code --batch -} to start and answer some jobs, one after the other. */
  double newBatch(List<Workload> jobs) throws IOException {
    double sum = 0;
    try (OpenBatch batch = openBatch()) {
      for (Workload job : jobs) {
        sum += batch.compile(job);
      }
    }
    return sum;
  }

  /** The seconds of a plain JVM's first call of the Java API, for a trivial module. */
  double firstCompilation() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    List<String> command =
        List.of(
            java, "-cp", classes, FirstCompilation.class.getName(), trivial().file().toString());
    Path seconds = processes.file("seconds");
    double least = Double.MAX_VALUE;
    for (int run = 0; run < START_RUNS; run++) {
      processes.run(List.of(command), Redirect.to(seconds.toFile()));
      least = Math.min(least, Double.parseDouble(Files.readString(seconds)));
    }
    return least;
  }

  double alone(Workload workload, int threads) throws IOException {
    return processes.seconds(PROCESS_RUNS, List.of(ownProcess(workload, threads)));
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
    return processes.peakMebibytes(ownProcess(workload, 1));
  }

  long llvmPeakMebibytes(Workload workload) throws IOException {
    long peak = 0;
    for (List<String> command : llvm.commands(workload)) {
      peak = Math.max(peak, processes.peakMebibytes(command));
    }
    return peak;
  }

  /**
   * The resident size of a batch after each of some rounds of jobs, which cycle over the modules.
   */
  List<Long> batchMebibytes(int rounds, int jobsInRound) throws IOException {
    List<Long> sizes = new ArrayList<>();
    try (OpenBatch batch = openBatch()) {
      for (int job = 1; job <= rounds * jobsInRound; job++) {
        batch.compile(workloads.get(job % workloads.size()));
        if (job % jobsInRound == 0) {
          sizes.add(batch.residentMebibytes());
        }
      }
    }
    return sizes;
  }

  private OpenBatch openBatch() throws IOException {
    return new OpenBatch(heddle, processes.file("served.ptx"));
  }

  private List<String> ownProcess(Workload workload, int threads) {
    List<String> command = new ArrayList<>(List.of("env", "HEDDLE_SERVER=off"));
    command.addAll(workload.command(heddle, "--threads=" + threads, workload.file(), "-o", "-"));
    return command;
  }
}
