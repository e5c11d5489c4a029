package dev.heddle.run;

import java.io.OutputStream;

/**
 * How the simulator runs kernels.
 *
 * @param schedule the seed that picks the threads' interleaving and the garbage in fresh memory
 * @param checkRaces whether data races are looked for
 * @param statistics whether instructions and memory accesses are counted
 * @param output where device {@code printf} writes; flushed when a launch ends, never closed
 * @param progress what is told how far a launch has got
 */
public record SimulatorOptions(
    long schedule, boolean checkRaces, boolean statistics, OutputStream output, Progress progress) {

  /** Watches a launch, on the thread that made it. */
  @FunctionalInterface
  public interface Progress {
    /** Called many times a second while a kernel runs, even when no block has finished. */
    void report(long finishedBlocks, long blocks);
  }

  /** Returns schedule 0 with no checks or counts; as on a GPU, kernels print to standard output. */
  public static SimulatorOptions defaults() {
    return new SimulatorOptions(0, false, false, System.out, (finished, blocks) -> {});
  }

  /** Returns these options with another interleaving; the same seed always gives the same one. */
  public SimulatorOptions withSchedule(long seed) {
    return new SimulatorOptions(seed, checkRaces, statistics, output, progress);
  }

  /** Returns these options with race checking on or off. */
  public SimulatorOptions withCheckRaces(boolean on) {
    return new SimulatorOptions(schedule, on, statistics, output, progress);
  }

  /** Returns these options with counting on or off. */
  public SimulatorOptions withStatistics(boolean on) {
    return new SimulatorOptions(schedule, checkRaces, on, output, progress);
  }

  /** Returns these options with device {@code printf} writing to {@code stream}. */
  public SimulatorOptions withOutput(OutputStream stream) {
    return new SimulatorOptions(schedule, checkRaces, statistics, stream, progress);
  }

  /** Returns these options with {@code listener} watching each launch. */
  public SimulatorOptions withProgress(Progress listener) {
    return new SimulatorOptions(schedule, checkRaces, statistics, output, listener);
  }
}
