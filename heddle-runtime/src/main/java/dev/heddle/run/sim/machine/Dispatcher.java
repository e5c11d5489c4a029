package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs a whole launch. The thread that made it runs the clusters in order, which defines the
 * result; where the launch is long, {@link Speculation} gets the same result on several threads.
 */
public final class Dispatcher {
  private static final int TURNS_PER_REPORT = 1024;

  /** So many instructions run in order first, and twice as many after each failed speculation. */
  private static final long FIRST_PAUSE = 1 << 20;

  private final Grid grid;
  private final Routine kernel;
  private final Worker worker;
  private final Watchdog watchdog;
  private long turns;
  private boolean late;

  public Dispatcher(Grid grid, Routine kernel) {
    this.grid = grid;
    this.kernel = kernel;
    worker = new Worker(grid);
    watchdog = new Watchdog(worker);
  }

  /** Runs the launch to its end, or to its first fault. */
  public Optional<Fault> run() {
    try {
      runClusters(grid.clusters().count());
      watchdog.report();
      return Optional.empty();
    } catch (Halt halt) {
      return Optional.of(halt.toFault());
    } finally {
      grid.flush();
    }
  }

  /** Returns the statistics, if the launch keeps any. */
  public @Nullable Counters counters() {
    return worker.counters();
  }

  private void runClusters(long clusters) {
    boolean speculates =
        grid.options().hostThreads() > 1 && !grid.hasExactTurns() && !grid.isWatched();
    Scheduler scheduler = new Scheduler(worker, kernel, this::afterTurn);
    long pause = FIRST_PAUSE;
    long resumeAt = pause;
    for (long next = 0; next < clusters; ) {
      next = scheduler.runFrom(next);
      if (speculates && worker.executed >= resumeAt && clusters - next > 1) {
        long before = worker.executed;
        next = new Speculation(worker, kernel, watchdog).runFrom(next);
        pause = worker.executed - before > 2 * pause ? FIRST_PAUSE : 2 * pause;
        resumeAt = worker.executed + pause;
      }
    }
  }

  private void afterTurn(List<Warp> warps) {
    if (++turns % TURNS_PER_REPORT == 0) {
      watchdog.report();
      late = watchdog.isLate();
    }
    if ((late || watchdog.instructionsLeft() < 0)
        && warps.stream().anyMatch(warp -> warp.interpreter().live() != 0)) {
      throw watchdog.stop(warps);
    }
  }
}
