package dev.heddle.run.sim.weak;

import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.order.Flag;
import dev.heddle.run.sim.order.WarpClocks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A value that a 32-bit word has had. A word's history is a list of these, from the value that
 * memory holds back to the oldest that a thread may still read. Cutting the list short is always
 * safe: it only takes choices away.
 */
final class Write {
  /** In place of a set of older writes: all of them. */
  static final int ALL = -1;

  /** The history of a word whose only value is the one in memory. It is never changed. */
  static final Write NONE = initial(0, Flag.NONE);

  private static final int[] NOBODY = {};

  // An observer's fields.
  private static final int WARP = 0;
  private static final int LANES = 1;
  private static final int TIME = 2;
  private static final int STRIDE = 3;

  private static final int MAX_OBSERVERS = 16;

  /** The instruction, or null for the value that the history began with. */
  final @Nullable Site site;

  final int warp;
  final int lane;
  final int time;

  /** Is the same in all the words of one access, and 0 for an initial value. */
  final long serial;

  /** The whole word afterwards, even if only some bytes were written. */
  final int value;

  Flag flag = Flag.NONE;
  @Nullable Write older;

  /** The older writes that precede this in coherence order: bit 0 for the next, and so on. */
  int hides = ALL;

  /** How many reads have got an older value while this was the latest. */
  int missed;

  /** The morally strong reads that got this value. Whatever follows one of them follows this. */
  private int[] observers = NOBODY;

  Write(@Nullable Site site, int warp, int lane, int time, long serial, int value) {
    this.site = site;
    this.warp = warp;
    this.lane = lane;
    this.time = time;
    this.serial = serial;
    this.value = value;
  }

  static Write initial(int value, Flag flag) {
    Write initial = new Write(null, 0, 0, 0, 0, value);
    initial.flag = flag;
    return initial;
  }

  /** Returns whether this precedes a lane's next access of the word in causality order. */
  boolean precedes(WarpClocks clocks, int reader) {
    if (clocks.unordered(reader, warp, 1 << lane, time) == 0) {
      return true;
    }
    for (int at = 0; at < observers.length; at += STRIDE) {
      int lanes = observers[at + LANES];
      if (clocks.unordered(reader, observers[at + WARP], lanes, observers[at + TIME]) != lanes) {
        return true;
      }
    }
    return false;
  }

  /** Notes a morally strong read. After too many, every thread has seen this write. */
  void observeBy(WarpClocks clocks, int reader) {
    if (older == null || precedes(clocks, reader)) {
      return;
    }
    int last = observers.length - STRIDE;
    if (last < 0
        || observers[last + WARP] != clocks.id
        || observers[last + TIME] != clocks.time()) {
      if (observers.length == MAX_OBSERVERS * STRIDE) {
        settle();
        return;
      }
      last += STRIDE;
      observers = Arrays.copyOf(observers, last + STRIDE);
      observers[last + WARP] = clocks.id;
      observers[last + TIME] = clocks.time();
    }
    observers[last + LANES] |= 1 << reader;
  }

  /** Makes this the oldest value that any thread can read. */
  void settle() {
    older = null;
    hides = ALL;
    observers = NOBODY;
  }
}
