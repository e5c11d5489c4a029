package dev.heddle.run.sim.machine;

import dev.heddle.run.DeviceException;
import dev.heddle.run.Fault;
import dev.heddle.run.SimulatorOptions;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** Reports a launch's progress on the thread that made it, and holds it to its limits. */
final class Watchdog {
  private final Grid grid;
  private final Worker worker;
  private final SimulatorOptions options;
  private final long start = System.nanoTime();

  Watchdog(Worker worker) {
    this.worker = worker;
    grid = worker.grid();
    options = grid.options();
  }

  void report() {
    if (Thread.currentThread().isInterrupted()) {
      throw new DeviceException("the launch was interrupted");
    }
    grid.flush();
    options.progress().report(worker.finishedBlocks, grid.launch().grid().count());
  }

  /** Returns how many more instructions the launch may run, which may be less than none. */
  long instructionsLeft() {
    return options.instructionLimit().orElse(Long.MAX_VALUE) - worker.executed;
  }

  boolean isLate() {
    return options.timeLimit().isPresent()
        && Duration.ofNanos(System.nanoTime() - start).compareTo(options.timeLimit().get()) > 0;
  }

  /** Returns the fault of a launch that has passed one of its limits. */
  Halt stop(List<Warp> warps) {
    String limit =
        instructionsLeft() < 0
            ? options.instructionLimit().getAsLong() + " instructions"
            : secondsOf(options.timeLimit().orElseThrow()) + " s";
    Whereabouts threads = new Whereabouts(warps);
    String blocks = worker.finishedBlocks + " of " + grid.launch().grid().count();
    return new Halt(
        Fault.Kind.LIMIT,
        "the launch passed its limit of "
            + limit
            + ", with "
            + blocks
            + " blocks finished"
            + threads,
        threads.busiest());
  }

  private static String secondsOf(Duration time) {
    return BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros().toPlainString();
  }
}
