package dev.heddle.run.sim.race;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/**
 * The accesses of one 32-bit word that a later one may race with, packed into an {@code int[]}.
 *
 * <p>After a header come the entries, writes before reads. An entry, known by its index in the
 * array, stands for those lanes of one warp that did the same thing at the same time.
 */
final class History {
  /** The time of an asynchronous access that has not completed: nothing is ordered after it. */
  static final int PENDING = Integer.MAX_VALUE;

  static final int FIRST = 2;
  static final int STRIDE = 5;

  /** Has no entries, and is never written to. */
  static final int[] EMPTY = {FIRST, FIRST};

  // The header: where the writes end, and where the reads do.
  private static final int WRITES_END = 0;
  private static final int END = 1;

  // An entry's fields.
  static final int WARP = 0;
  static final int LANES = 1;
  static final int TIME = 2;

  /** The site's number, the bytes changed and the bytes touched; see {@link #deed}. */
  static final int DEED = 3;

  /** For a strong access, how many strong writes the launch had made, with this one. */
  static final int VERSION = 4;

  /** How many of the latest entries an access may be merged into. */
  private static final int LOOK_BACK = 4;

  /** A history of fewer entries grows without a search for those that later ones replace. */
  private static final int LEAST_COMPACTED = 32;

  private History() {}

  static int deed(int site, int changed, int touched) {
    return (site << 8) | (changed << 4) | touched;
  }

  static int siteOf(int deed) {
    return deed >>> 8;
  }

  static int changedBy(int deed) {
    return (deed >>> 4) & 0xf;
  }

  static int touchedBy(int deed) {
    return deed & 0xf;
  }

  static int writesEnd(int[] history) {
    return history[WRITES_END];
  }

  static int end(int[] history) {
    return history[END];
  }

  /** Returns where the entries end that a write, or else a read, may conflict with. */
  static int endOfConflicts(int[] history, boolean write) {
    return write ? end(history) : writesEnd(history);
  }

  /** Returns one of the latest entries that is like an access, or -1. */
  static int findAlike(int[] history, boolean write, int warp, int time, int deed, int version) {
    int last = (write ? writesEnd(history) : end(history)) - STRIDE;
    int first = Math.max(write ? FIRST : writesEnd(history), last - (LOOK_BACK - 1) * STRIDE);
    for (int entry = last; entry >= first; entry -= STRIDE) {
      if (history[entry + DEED] == deed
          && history[entry + WARP] == warp
          && history[entry + TIME] == time
          && history[entry + VERSION] == version) {
        return entry;
      }
    }
    return -1;
  }

  /** Adds an entry, and returns the history, which may have moved. */
  static int[] add(
      int[] history, boolean write, int warp, int lanes, int time, int deed, int version) {
    if (end(history) == history.length) {
      history = withRoom(history);
    }
    int entry = end(history);
    history[END] += STRIDE;
    if (write) {
      System.arraycopy(history, writesEnd(history), history, entry, STRIDE);
      entry = writesEnd(history);
      history[WRITES_END] += STRIDE;
    }
    history[entry + WARP] = warp;
    history[entry + LANES] = lanes;
    history[entry + TIME] = time;
    history[entry + DEED] = deed;
    history[entry + VERSION] = version;
    return history;
  }

  /** Removes an entry. Only entries after it move. */
  static void remove(int[] history, int entry) {
    if (entry < writesEnd(history)) {
      history[WRITES_END] -= STRIDE;
      System.arraycopy(history, writesEnd(history), history, entry, STRIDE);
      entry = writesEnd(history);
    }
    history[END] -= STRIDE;
    System.arraycopy(history, end(history), history, entry, STRIDE);
  }

  /** Forgets what was done to some bytes, which a weak write has made past. */
  static void forget(int[] history, int bytes) {
    for (int entry = end(history) - STRIDE; entry >= FIRST; entry -= STRIDE) {
      history[entry + DEED] &= ~deed(0, bytes, bytes);
      if (touchedBy(history[entry + DEED]) == 0) {
        remove(history, entry);
      }
    }
  }

  private static int[] withRoom(int[] history) {
    int capacity = (history.length - FIRST) / STRIDE;
    if (capacity >= LEAST_COMPACTED) {
      compact(history);
    }
    boolean roomy = 2 * end(history) < history.length;
    return roomy ? history : Arrays.copyOf(history, FIRST + STRIDE * Math.max(2 * capacity, 1));
  }

  /**
   * Keeps, of each thread's accesses of one kind, only the latest: what misses it misses the rest.
   */
  private static void compact(int[] history) {
    Integer[] latestFirst = new Integer[(end(history) - FIRST) / STRIDE];
    Arrays.setAll(latestFirst, i -> FIRST + i * STRIDE);
    Arrays.sort(
        latestFirst,
        Comparator.comparingLong(
            entry -> -(((long) history[entry + TIME] << 32) + history[entry + VERSION])));
    Map<Long, Integer> seen = new HashMap<>();
    for (int entry : latestFirst) {
      long kind = ((long) history[entry + DEED] << 32) + history[entry + WARP];
      int later = seen.getOrDefault(kind, 0);
      seen.put(kind, later | history[entry + LANES]);
      history[entry + LANES] &= ~later;
    }
    for (int entry = end(history) - STRIDE; entry >= FIRST; entry -= STRIDE) {
      if (history[entry + LANES] == 0) {
        remove(history, entry);
      }
    }
  }
}
