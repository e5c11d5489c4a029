package dev.heddle.run.sim.race;

import static dev.heddle.run.sim.race.History.DEED;
import static dev.heddle.run.sim.race.History.FIRST;
import static dev.heddle.run.sim.race.History.LANES;
import static dev.heddle.run.sim.race.History.STRIDE;
import static dev.heddle.run.sim.race.History.TIME;
import static dev.heddle.run.sim.race.History.VERSION;
import static dev.heddle.run.sim.race.History.WARP;

import dev.heddle.run.sim.order.Topology;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Makes room in a full {@link History}, so that its size does not follow the number of reads. An
 * entry goes only if every access that would race with it races with one of its kind that stays.
 */
final class Thinning {
  /** A history of fewer entries is not worth sorting. */
  private static final int LEAST_SORTED = 16;

  private final Topology topology;
  private final Sites sites;

  Thinning(Topology topology, Sites sites) {
    this.topology = topology;
    this.sites = sites;
  }

  /** Returns the history, which has moved, with room for another entry. */
  int[] makeRoom(int[] history) {
    keepOneOrphan(history);
    if (History.entries(history) >= LEAST_SORTED) {
      keepLatest(history);
      formSeries(history);
    }
    return History.withRoom(history);
  }

  /**
   * An orphan races with every later write that any read of its kind does. Other strong reads stay
   * beside it, since they also order the writes that they observed.
   */
  private void keepOneOrphan(int[] history) {
    for (int entry = History.writesEnd(history); entry < History.end(history); entry += STRIDE) {
      if (history[entry + LANES] == 0 || !isOrphan(history, entry)) {
        continue;
      }
      history[entry + TIME] = History.ORPHANED;
      boolean weak = isWeak(history, entry);
      for (int other = History.writesEnd(history); other < History.end(history); other += STRIDE) {
        if (other != entry
            && history[other + DEED] == history[entry + DEED]
            && (weak || isOrphan(history, other))) {
          history[other + LANES] = 0;
        }
      }
    }
    removeEmpty(history);
  }

  /** Of each thread's accesses of one kind, what misses the latest misses the rest. */
  private static void keepLatest(int[] history) {
    Comparator<Integer> byAge = byField(history, TIME).thenComparing(byField(history, VERSION));
    List<Integer> singles =
        entries(history, FIRST)
            .filter(entry -> History.warps(history, entry) == 1)
            .boxed()
            .toList();
    Map<Long, Integer> seen = new HashMap<>();
    for (int entry : singles.stream().sorted(byAge.reversed()).toList()) {
      long kind = ((long) history[entry + DEED] << Integer.SIZE) + history[entry + WARP];
      int later = seen.getOrDefault(kind, 0);
      seen.put(kind, later | history[entry + LANES]);
      history[entry + LANES] &= ~later;
    }
    removeEmpty(history);
  }

  /** The blocks of a row or a column of the grid mostly read a word in the same way. */
  private void formSeries(int[] history) {
    Comparator<Integer> byKind =
        byField(history, DEED)
            .thenComparing(byField(history, TIME))
            .thenComparing(byField(history, LANES))
            .thenComparingInt(entry -> topology.indexOf(history[entry + WARP]));
    List<Integer> finished =
        entries(history, History.writesEnd(history))
            .filter(entry -> isWeak(history, entry) && topology.isOver(history[entry + WARP]))
            .boxed()
            .sorted(byKind.thenComparing(byField(history, WARP)))
            .toList();
    int series = -1;
    for (int entry : finished) {
      if (series < 0 || byKind.compare(series, entry) != 0 || !append(history, series, entry)) {
        series = entry;
      }
    }
    removeEmpty(history);
  }

  /** Moves an entry's warps into another entry, if they go on at the same step. */
  private static boolean append(int[] history, int series, int entry) {
    int first = History.warps(history, series);
    int second = History.warps(history, entry);
    int step = history[entry + WARP] - History.warp(history, series, first - 1);
    boolean fits = step > 0 && hasStep(history, series, step) && hasStep(history, entry, step);
    if (fits) {
      History.makeSeries(history, series, step, first + second);
      history[entry + LANES] = 0;
    }
    return fits;
  }

  private static boolean hasStep(int[] history, int entry, int step) {
    return History.warps(history, entry) == 1
        || History.warp(history, entry, 1) - history[entry + WARP] == step;
  }

  private boolean isOrphan(int[] history, int entry) {
    return history[entry + TIME] != History.PENDING && topology.isOrphan(history[entry + WARP]);
  }

  private boolean isWeak(int[] history, int entry) {
    return !sites.of(history, entry).ordering().isStrong();
  }

  private static IntStream entries(int[] history, int from) {
    return IntStream.iterate(from, entry -> entry < History.end(history), entry -> entry + STRIDE);
  }

  private static Comparator<Integer> byField(int[] history, int field) {
    return Comparator.comparingInt(entry -> history[entry + field]);
  }

  private static void removeEmpty(int[] history) {
    for (int entry = History.end(history) - STRIDE; entry >= FIRST; entry -= STRIDE) {
      if (history[entry + LANES] == 0) {
        History.remove(history, entry);
      }
    }
  }
}
