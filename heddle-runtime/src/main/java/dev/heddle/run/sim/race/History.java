package dev.heddle.run.sim.race;

import java.util.Arrays;

/**
 * The accesses of one 32-bit word that a later one may race with, packed into an {@code int[]}.
 *
 * <p>After a header come the entries, writes before reads. An entry, known by its index in the
 * array, stands for those lanes of one warp that did the same thing at the same time. A
 * <em>series</em> is one entry for the like weak reads of several warps at equal steps.
 */
final class History {
  /** The time of an asynchronous access that has not completed: nothing is ordered after it. */
  static final int PENDING = Integer.MAX_VALUE;

  /** The time of a read whose cluster has finished with no release: nothing follows it either. */
  static final int ORPHANED = PENDING - 1;

  static final int FIRST = 2;
  static final int STRIDE = 6;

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

  /** For a store that is not asynchronous, the bytes that it wrote, at their place in the word. */
  static final int VALUE = 5;

  // A series has neither of those, but the step between its warps, negated, and how many they are.
  private static final int STEP = VERSION;
  private static final int COUNT = VALUE;

  /** In place of a weak read's version: it has outlasted a write. */
  private static final int SPARED = 1;

  /** How many of the latest entries an access may be merged into. */
  private static final int LOOK_BACK = 4;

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

  /** Returns how many warps an entry stands for. */
  static int warps(int[] history, int entry) {
    return history[entry + STEP] < 0 ? history[entry + COUNT] : 1;
  }

  /** Returns one of those, counted from 0. */
  static int warp(int[] history, int entry, int which) {
    return history[entry + WARP] - which * history[entry + STEP];
  }

  /** Makes a weak read stand for so many warps. */
  static void makeSeries(int[] history, int entry, int step, int count) {
    history[entry + STEP] = -step;
    history[entry + COUNT] = count;
  }

  /** Lets a weak read of one warp outlast a write, unless it has done so before. */
  static boolean spareOnce(int[] history, int entry) {
    boolean first = history[entry + VERSION] == 0;
    if (first) {
      history[entry + VERSION] = SPARED;
    }
    return first;
  }

  /** Returns where the entries end that a write, or else a read, may conflict with. */
  static int endOfConflicts(int[] history, boolean write) {
    return write ? end(history) : writesEnd(history);
  }

  /** Returns one of the latest entries that is like an access, or -1. */
  static int findAlike(int[] history, int warp, int time, int deed, int version, int value) {
    boolean write = changedBy(deed) != 0;
    int last = (write ? writesEnd(history) : end(history)) - STRIDE;
    int first = Math.max(write ? FIRST : writesEnd(history), last - (LOOK_BACK - 1) * STRIDE);
    for (int entry = last; entry >= first; entry -= STRIDE) {
      if (history[entry + DEED] == deed
          && history[entry + WARP] == warp
          && history[entry + TIME] == time
          && history[entry + VERSION] == version
          && history[entry + VALUE] == value) {
        return entry;
      }
    }
    return -1;
  }

  /** Returns whether one of the latest reads is an orphan that did the same. */
  static boolean hasOrphan(int[] history, int deed) {
    int first = Math.max(writesEnd(history), end(history) - LOOK_BACK * STRIDE);
    for (int entry = first; entry < end(history); entry += STRIDE) {
      if (history[entry + TIME] == ORPHANED && history[entry + DEED] == deed) {
        return true;
      }
    }
    return false;
  }

  static int entries(int[] history) {
    return (end(history) - FIRST) / STRIDE;
  }

  static boolean isFull(int[] history) {
    return end(history) == history.length;
  }

  /** Returns a copy with room for as many entries again. */
  static int[] withRoom(int[] history) {
    return Arrays.copyOf(history, FIRST + STRIDE * Math.max(2 * entries(history), 1));
  }

  /** Adds an entry to a history that is not full. */
  static void add(int[] history, int warp, int lanes, int time, int deed, int version, int value) {
    int entry = end(history);
    history[END] += STRIDE;
    if (changedBy(deed) != 0) {
      System.arraycopy(history, writesEnd(history), history, entry, STRIDE);
      entry = writesEnd(history);
      history[WRITES_END] += STRIDE;
    }
    history[entry + WARP] = warp;
    history[entry + LANES] = lanes;
    history[entry + TIME] = time;
    history[entry + DEED] = deed;
    history[entry + VERSION] = version;
    history[entry + VALUE] = value;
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

  /** Forgets what an entry did to some bytes, and removes it if that was all. */
  static void forget(int[] history, int entry, int bytes) {
    history[entry + DEED] &= ~deed(0, bytes, bytes);
    if (touchedBy(history[entry + DEED]) == 0) {
      remove(history, entry);
    }
  }
}
