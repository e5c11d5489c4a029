package dev.heddle.run;

import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * How the simulator runs kernels.
 *
 * @param schedule the seed that picks the threads' interleaving and the garbage in fresh memory
 * @param checkRaces whether data races are looked for
 * @param statistics whether instructions and memory accesses are counted
 * @param output where device {@code printf} writes; flushed when a launch ends, never closed
 * @param progress what is told how far a launch has got
 * @param timeLimit how long a launch may run before it is stopped with a fault
 * @param instructionLimit how many instructions a launch's warps may run, each counted once
 * @param ptxasSharedLayout whether shared variables lie where ptxas puts them, with no gaps
 * @param hostThreads how many of the host's threads may run blocks; it never changes a result
 * @param sameValueRaces whether the race checker also reports two stores of the same value
 * @param weakMemory whether a load may get any older value that the PTX memory model allows
 */
public record SimulatorOptions(
    long schedule,
    boolean checkRaces,
    boolean statistics,
    OutputStream output,
    Progress progress,
    Optional<Duration> timeLimit,
    OptionalLong instructionLimit,
    boolean ptxasSharedLayout,
    int hostThreads,
    boolean sameValueRaces,
    boolean weakMemory) {

  /** Watches a launch, on the thread that made it. */
  @FunctionalInterface
  public interface Progress {
    /** Called many times a second while a kernel runs, even when no block has finished. */
    void report(long finishedBlocks, long blocks);
  }

  /** Checks that the limits and the number of threads are positive. */
  public SimulatorOptions {
    if (!timeLimit.map(Duration::isPositive).orElse(true) || instructionLimit.orElse(1) < 1) {
      throw new IllegalArgumentException("a launch's limit must be more than zero");
    }
    if (hostThreads < 1) {
      throw new IllegalArgumentException("the simulator cannot run on " + hostThreads + " threads");
    }
  }

  /** Makes options with no limits, the strict shared layout, and a thread for each processor. */
  public SimulatorOptions(
      long schedule,
      boolean checkRaces,
      boolean statistics,
      OutputStream output,
      Progress progress) {
    this(
        schedule,
        checkRaces,
        statistics,
        output,
        progress,
        Optional.empty(),
        OptionalLong.empty(),
        false,
        Runtime.getRuntime().availableProcessors(),
        false,
        false);
  }

  /** Returns schedule 0 with no checks or counts; as on a GPU, kernels print to standard output. */
  public static SimulatorOptions defaults() {
    return new SimulatorOptions(0, false, false, System.out, (finished, blocks) -> {});
  }

  /** Returns these options with another interleaving; the same seed always gives the same one. */
  public SimulatorOptions withSchedule(long seed) {
    return with(copy -> copy.schedule = seed);
  }

  /** Returns these options with race checking on or off. */
  public SimulatorOptions withCheckRaces(boolean on) {
    return with(copy -> copy.checkRaces = on);
  }

  /**
   * Returns these options with a race checker that reports two stores of one value, or does not.
   */
  public SimulatorOptions withSameValueRaces(boolean on) {
    return with(copy -> copy.sameValueRaces = on);
  }

  /**
   * Returns these options with weak memory on or off. The schedule's seed picks the stale values.
   */
  public SimulatorOptions withWeakMemory(boolean on) {
    return with(copy -> copy.weakMemory = on);
  }

  /** Returns these options with counting on or off. */
  public SimulatorOptions withStatistics(boolean on) {
    return with(copy -> copy.statistics = on);
  }

  /** Returns these options with device {@code printf} writing to {@code stream}. */
  public SimulatorOptions withOutput(OutputStream stream) {
    return with(copy -> copy.output = stream);
  }

  /** Returns these options with {@code listener} watching each launch. */
  public SimulatorOptions withProgress(Progress listener) {
    return with(copy -> copy.progress = listener);
  }

  /** Returns these options with a limit on the time of each launch. */
  public SimulatorOptions withTimeLimit(Duration limit) {
    return with(copy -> copy.timeLimit = Optional.of(limit));
  }

  /** Returns these options with a limit that stops a launch at the same place in every run. */
  public SimulatorOptions withInstructionLimit(long limit) {
    return with(copy -> copy.instructionLimit = OptionalLong.of(limit));
  }

  /** Returns these options with shared memory laid out as ptxas does it, or else strictly. */
  public SimulatorOptions withPtxasSharedLayout(boolean on) {
    return with(copy -> copy.ptxasSharedLayout = on);
  }

  /** Returns these options with at most so many of the host's threads running blocks. */
  public SimulatorOptions withHostThreads(int count) {
    return with(copy -> copy.hostThreads = count);
  }

  private SimulatorOptions with(Consumer<Copy> change) {
    Copy copy = new Copy();
    change.accept(copy);
    return copy.finish();
  }

  /** A copy of these options that can be changed. */
  private final class Copy {
    long schedule = schedule();
    boolean checkRaces = checkRaces();
    boolean statistics = statistics();
    OutputStream output = output();
    Progress progress = progress();
    Optional<Duration> timeLimit = timeLimit();
    OptionalLong instructionLimit = instructionLimit();
    boolean ptxasSharedLayout = ptxasSharedLayout();
    int hostThreads = hostThreads();
    boolean sameValueRaces = sameValueRaces();
    boolean weakMemory = weakMemory();

    SimulatorOptions finish() {
      return new SimulatorOptions(
          schedule,
          checkRaces,
          statistics,
          output,
          progress,
          timeLimit,
          instructionLimit,
          ptxasSharedLayout,
          hostThreads,
          sameValueRaces,
          weakMemory);
    }
  }
}
