package dev.heddle.run.sim.weak;

import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.order.WarpClocks;
import java.util.Objects;
import java.util.SplittableRandom;

/** Picks, by a seed, among what the model allows. It favours the older values. */
final class Chooser {
  /** One read in so many that have a choice gets the latest value. */
  private static final int LATEST_ODDS = 3;

  /** One store in so many that could go before the latest does. */
  private static final int EARLY_ODDS = 4;

  /** After so many reads have missed a write, every thread sees it, so spin loops end. */
  private static final int MAX_MISSES = 1024;

  /** The widest access that is read as one has so many words. */
  private static final int MAX_WORDS = 4;

  private final Histories histories;
  private final Coherence coherence;
  private final SplittableRandom random;

  /** What the latest access has read in each of its words. */
  private final Write[] sources = {Write.NONE, Write.NONE, Write.NONE, Write.NONE};

  Chooser(Histories histories, Coherence coherence, SplittableRandom random) {
    this.histories = histories;
    this.coherence = coherence;
    this.random = random;
  }

  /** Returns what was chosen in a word: a write, or {@link Write#NONE} if it has no history. */
  Write sourceOf(long word) {
    return sources[(int) word & (MAX_WORDS - 1)];
  }

  /**
   * Chooses what a read of some words gets, and returns whether that is stale. It is never torn: it
   * gets the latest of each word, or else what one older access left in all of them.
   */
  boolean choose(Site site, WarpClocks warp, int lane, Region region, long first, int words) {
    Write latest = histories.of(region, first);
    Write source = pick(latest, coherence.readable(latest, site, warp, lane));
    boolean stale = source != latest;
    setSource(first, source);
    for (long word = first + 1; stale && word < first + words; word++) {
      Write history = histories.of(region, word);
      setSource(word, find(history, coherence.readable(history, site, warp, lane), source.serial));
      stale = sourceOf(word) != Write.NONE;
    }
    for (long word = first; !stale && word < first + words; word++) {
      setSource(word, word == first ? latest : histories.of(region, word));
    }
    if (stale && ++latest.missed == MAX_MISSES) {
      latest.settle();
    }
    return stale;
  }

  /**
   * Returns whether a store goes before the latest write, so that memory keeps that one's value.
   */
  boolean goesBefore(Write latest, Site site, WarpClocks warp, int lane) {
    return coherence.mayGoBefore(latest, site, warp, lane) && random.nextInt(EARLY_ODDS) == 0;
  }

  private void setSource(long word, Write write) {
    sources[(int) word & (MAX_WORDS - 1)] = write;
  }

  private Write pick(Write latest, int readable) {
    if (readable == 1 || random.nextInt(LATEST_ODDS) == 0) {
      return latest;
    }
    int stale = readable & ~1;
    int bit = Integer.expand(1 << random.nextInt(Integer.bitCount(stale)), stale);
    Write write = latest;
    for (; bit > 1; bit >>>= 1) {
      write = Objects.requireNonNull(write.older);
    }
    return write;
  }

  /** Returns the readable write with a serial number, or {@link Write#NONE}. */
  private static Write find(Write latest, int readable, long serial) {
    for (Write write = latest; write != null; write = write.older, readable >>>= 1) {
      if (write.serial == serial && (readable & 1) != 0) {
        return write;
      }
    }
    return Write.NONE;
  }
}
