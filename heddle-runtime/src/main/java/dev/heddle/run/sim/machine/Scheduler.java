package dev.heddle.run.sim.machine;

import dev.heddle.run.DeviceException;
import dev.heddle.run.Fault;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.run.sim.memory.Fingerprint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a launch in rounds, in each of which every resident warp gets a turn.
 *
 * <p>Few clusters are resident at first, which keeps memory small and caches warm. More start when
 * those seem to be waiting for them, up to about what a large GPU holds.
 */
public final class Scheduler {
  private static final int TURN = 1024;
  private static final int MAX_SEEDED_TURN_BITS = 8;
  private static final int SEEDED_CLUSTERS = 8;
  private static final int MAX_RESIDENT_WARPS = 8192;

  /** One more cluster starts after this many rounds, whatever the resident ones are doing. */
  private static final int ADMISSION_ROUNDS = 256;

  /** So many rounds that change nothing but poll memory look like waiting. */
  private static final int WAITING_ROUNDS = 4;

  /** Rounds that change nothing are compared this often, and from then on are not shuffled. */
  private static final int SAMPLE_ROUNDS = 64;

  private static final int TURNS_PER_REPORT = 1024;

  private final Grid grid;
  private final Worker worker;
  private final Function<Warp, Engine> engines;
  private final SimulatorOptions.Progress progress;
  private final @Nullable SplittableRandom random;
  private final long clusters;
  private final List<Warp> warps = new ArrayList<>();
  private long started;
  private long turns;
  private long quietRounds;
  private long rememberedState;

  public Scheduler(Grid grid, Function<Warp, Engine> engines) {
    this.grid = grid;
    this.engines = engines;
    worker = new Worker(grid);
    SimulatorOptions options = grid.options();
    progress = options.progress();
    random = options.schedule() == 0 ? null : new SplittableRandom(options.schedule());
    clusters = grid.clusters().count();
  }

  /** Runs the launch to its end, or to its first fault. */
  public Optional<Fault> run() {
    try {
      for (long round = 1; started < clusters || !warps.isEmpty(); round++) {
        admit(clustersWanted(round));
        runRound();
      }
      report();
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

  private long clustersWanted(long round) {
    long resident = Math.ceilDiv(warps.size(), grid.warpsPerBlock() * grid.clusterSize().count());
    long least = (random == null ? 1 : SEEDED_CLUSTERS) - resident;
    long awaited = worker.polled ? quietRounds / WAITING_ROUNDS : quietRounds / SAMPLE_ROUNDS / 16;
    return Math.max(Math.max(least, awaited), round % ADMISSION_ROUNDS == 0 ? 1 : 0);
  }

  private void admit(long count) {
    for (long i = 0; i < count && canAdmit(); i++) {
      for (Block block : new Cluster(worker, started++).blocks()) {
        for (int index = 0; index < grid.warpsPerBlock(); index++) {
          warps.add(new Warp(worker, block, index, engines));
        }
      }
    }
  }

  private boolean canAdmit() {
    return started < clusters && warps.size() < MAX_RESIDENT_WARPS;
  }

  private void runRound() {
    SplittableRandom chance = quietRounds < SAMPLE_ROUNDS ? random : null;
    if (chance != null) {
      Collections.shuffle(warps, chance);
    }
    worker.changed = false;
    worker.polled = false;
    boolean ran = false;
    int kept = 0;
    for (int i = 0; i < warps.size(); i++) {
      Warp warp = warps.get(i);
      ran |= runTurn(warp, chance);
      if (warp.engine().live() != 0) {
        warps.set(kept++, warp);
      }
    }
    warps.subList(kept, warps.size()).clear();
    quietRounds = worker.changed ? 0 : quietRounds + 1;
    if (!ran || (quietRounds % SAMPLE_ROUNDS == 0 && quietRounds > 0 && stateRecurs())) {
      throw culprit().engine().deadlock();
    }
  }

  private boolean runTurn(Warp warp, @Nullable SplittableRandom chance) {
    if (++turns % TURNS_PER_REPORT == 0) {
      report();
    }
    int length =
        chance == null ? TURN : 1 + chance.nextInt(2 << chance.nextInt(MAX_SEEDED_TURN_BITS));
    worker.tick(length);
    return warp.run(length, chance == null ? 0 : chance.nextInt(Lanes.WARP_SIZE));
  }

  /**
   * Brent's cycle detection. Memory has not changed and the schedule is fixed, so a state that has
   * been seen before will come back for ever.
   */
  private boolean stateRecurs() {
    long state = started;
    for (Warp warp : warps) {
      state = Fingerprint.of(state, warp.fingerprint());
    }
    if (quietRounds > SAMPLE_ROUNDS && state == rememberedState && !canAdmit()) {
      return true;
    }
    if (Long.bitCount(quietRounds) == 1) {
      rememberedState = state;
    }
    return false;
  }

  /** Returns the first warp that spins, or else the first that waits. */
  private Warp culprit() {
    return Collections.min(
        warps,
        Comparator.comparing((Warp warp) -> warp.engine().isWaiting())
            .thenComparingLong(warp -> warp.block().number())
            .thenComparingInt(Warp::index));
  }

  private void report() {
    if (Thread.currentThread().isInterrupted()) {
      throw new DeviceException("the launch was interrupted");
    }
    grid.flush();
    progress.report(worker.finishedBlocks, grid.launch().grid().count());
  }
}
