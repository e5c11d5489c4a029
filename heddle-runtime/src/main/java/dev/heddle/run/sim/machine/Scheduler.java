package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Fingerprint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs clusters in rounds, in each of which every resident warp gets a turn.
 *
 * <p>Few clusters are resident at first, which keeps memory small and caches warm. More start when
 * those seem to be waiting for them, up to about what a large GPU holds. In a cooperative launch
 * all are resident from the start.
 */
final class Scheduler {
  private static final int TURN = 1024;
  private static final int MAX_SEEDED_TURN_BITS = 8;
  private static final int SEEDED_CLUSTERS = 8;
  private static final int MAX_RESIDENT_WARPS = 8192;

  /** One more cluster starts after this many rounds, whatever the resident ones are doing. */
  private static final int ADMISSION_ROUNDS = 1 << 14;

  /** What a round with a poll counts as towards that. */
  private static final int POLLING_ROUND = 64;

  private static final int FIRST_RELEASE_ADMISSION_ROUNDS = 256;

  /** So many rounds that change nothing but poll memory look like waiting. */
  private static final int WAITING_ROUNDS = 4;

  /** Rounds that change nothing are compared this often, and from then on are not shuffled. */
  private static final int SAMPLE_ROUNDS = 64;

  private final Grid grid;
  private final Worker worker;
  private final Routine kernel;
  private final Consumer<List<Warp>> afterTurn;
  private final @Nullable SplittableRandom random;
  private final long clusters;
  private final List<Warp> warps = new ArrayList<>();
  private long started;
  private long rounds;
  private long roundsSinceAdmission;
  private long quietRounds;
  private long rememberedState;

  /** Makes a scheduler that shows the resident warps to something that may stop it. */
  Scheduler(Worker worker, Routine kernel, Consumer<List<Warp>> afterTurn) {
    this.worker = worker;
    this.kernel = kernel;
    this.afterTurn = afterTurn;
    grid = worker.grid();
    long seed = grid.options().schedule();
    random = seed == 0 ? null : new SplittableRandom(seed);
    clusters = grid.clusters().count();
  }

  /**
   * Starts a cluster and runs until none is resident. Without a seed, what happens depends on
   * memory and the time, and on nothing else that earlier clusters did.
   *
   * @return the first cluster that has not been started
   */
  long runFrom(long cluster) {
    started = cluster;
    worker.startAfresh(cluster);
    do {
      admit(clustersWanted());
      runRound();
    } while (!warps.isEmpty());
    return started;
  }

  private long clustersWanted() {
    if (grid.launch().cooperative()) {
      return clusters - started;
    }
    long resident = Math.ceilDiv(warps.size(), grid.warpsPerBlock() * grid.clusterSize().count());
    long least = (random == null ? 1 : SEEDED_CLUSTERS) - resident;
    long awaited = worker.polled ? quietRounds / WAITING_ROUNDS : quietRounds / SAMPLE_ROUNDS / 16;
    return Math.max(Math.max(least, awaited), isAdmissionDue() ? 1 : 0);
  }

  private boolean isAdmissionDue() {
    return grid.rules() == Rules.FIRST_RELEASE
        ? (rounds + 1) % FIRST_RELEASE_ADMISSION_ROUNDS == 0
        : roundsSinceAdmission >= ADMISSION_ROUNDS;
  }

  private void admit(long count) {
    if (count > 0 && !warps.isEmpty()) {
      worker.needsOrder();
    }
    for (long i = 0; i < count && canAdmit(); i++) {
      roundsSinceAdmission = 0;
      for (Block block : new Cluster(worker, started++).blocks()) {
        for (int index = 0; index < grid.warpsPerBlock(); index++) {
          warps.add(new Warp(worker, block, index, kernel));
        }
      }
    }
  }

  private boolean canAdmit() {
    return started < clusters && (warps.size() < MAX_RESIDENT_WARPS || grid.launch().cooperative());
  }

  private void runRound() {
    SplittableRandom chance = quietRounds < SAMPLE_ROUNDS ? random : null;
    if (chance != null) {
      Collections.shuffle(warps, chance);
    }
    worker.changed = false;
    worker.polled = false;
    boolean ran = false;
    for (int i = 0; i < warps.size(); i++) {
      ran |= runTurn(warps.get(i), chance);
    }
    warps.removeIf(warp -> warp.interpreter().live() == 0);
    rounds++;
    roundsSinceAdmission += worker.polled ? POLLING_ROUND : 1;
    quietRounds = worker.changed ? 0 : quietRounds + 1;
    if (!ran || (quietRounds % SAMPLE_ROUNDS == 0 && quietRounds > 0 && stateRecurs())) {
      throw culprit().interpreter().deadlock();
    }
  }

  private boolean runTurn(Warp warp, @Nullable SplittableRandom chance) {
    int length =
        chance == null ? TURN : 1 + chance.nextInt(2 << chance.nextInt(MAX_SEEDED_TURN_BITS));
    worker.time += length;
    boolean ran = warp.run(length, chance == null ? 0 : chance.nextInt(Lanes.WARP_SIZE));
    worker.executed += warp.executed();
    afterTurn.accept(warps);
    return ran;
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
        Comparator.comparing((Warp warp) -> warp.interpreter().isWaiting())
            .thenComparingLong(warp -> warp.block().number())
            .thenComparingInt(Warp::index));
  }
}
