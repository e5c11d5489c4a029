package dev.heddle.emit.storage;

import dev.heddle.util.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The positions at which a register or a stack slot is occupied, and by what. */
final class Ranges {
  private static final int START = 0;
  private static final int END = 1;
  private static final int HOLDER = 2;
  private static final int FIELDS = 3;

  private final int[] fields;
  private int size;

  private Ranges(int capacity) {
    fields = new int[capacity];
  }

  /** Gathers ranges in any order. Those that overlap must have one holder. */
  static final class Collector {
    private final IntList fields = new IntList(16);

    /** Adds the positions from {@code start} to {@code end}, both included. */
    void add(int start, int end, int holder) {
      fields.add(start);
      fields.add(end);
      fields.add(holder);
    }

    /** Returns what was added, and starts afresh. */
    Ranges take() {
      long[] order = new long[fields.size() / FIELDS];
      for (int i = 0; i < order.length; i++) {
        order[i] = (long) fields.get(i * FIELDS + START) << 32 | (long) i * FIELDS;
      }
      Arrays.sort(order);
      Ranges ranges = new Ranges(fields.size());
      for (long entry : order) {
        int at = (int) entry;
        ranges.append(fields.get(at + START), fields.get(at + END), fields.get(at + HOLDER));
      }
      fields.clear();
      return ranges;
    }
  }

  int count() {
    return size / FIELDS;
  }

  /** Both sets of ranges, or null if they need different holders at one position. */
  @Nullable Ranges union(Ranges other) {
    Ranges both = new Ranges(size + other.size);
    int i = 0;
    int j = 0;
    while (i < size || j < other.size) {
      boolean mine = j == other.size || (i < size && fields[i + START] <= other.fields[j + START]);
      int[] from = mine ? fields : other.fields;
      int at = mine ? i : j;
      if (!both.append(from[at + START], from[at + END], from[at + HOLDER])) {
        return null;
      }
      i += mine ? FIELDS : 0;
      j += mine ? 0 : FIELDS;
    }
    return both;
  }

  private boolean append(int start, int end, int holder) {
    int last = size - FIELDS;
    if (size > 0 && fields[last + HOLDER] == holder && start <= fields[last + END] + 1) {
      fields[last + END] = Math.max(fields[last + END], end);
      return true;
    }
    if (size > 0 && start <= fields[last + END]) {
      return false;
    }
    fields[size + START] = start;
    fields[size + END] = end;
    fields[size + HOLDER] = holder;
    size += FIELDS;
    return true;
  }
}
