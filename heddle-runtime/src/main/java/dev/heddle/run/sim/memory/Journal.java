package dev.heddle.run.sim.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What speculative clusters have done to global memory, which they leave unchanged. Their stores
 * are kept for later. So are their loads from a region that the launch writes, to see then whether
 * the values were right; of any other region it is enough to know that it was read.
 */
public final class Journal {
  private static final int MAX_BYTES = 8 << 20;
  private static final int STREAK_BYTES = 56;

  /** Accesses of one kind and width, each just after the one before. */
  private static final class Streak {
    final Region region;
    final long index;
    final int bytes;

    /** What is written, given the old value and the kept one; nothing for loads. */
    final @Nullable LongBinaryOperator update;

    /** The place of the first value. */
    final int first;

    long end;

    Streak(Region region, long index, int bytes, @Nullable LongBinaryOperator update, int first) {
      this.region = region;
      this.index = index;
      this.bytes = bytes;
      this.update = update;
      this.first = first;
      end = index;
    }
  }

  @SuppressWarnings("UnnecessaryLambda") // it is told from other updates by its identity
  private static final LongBinaryOperator STORE = (_, value) -> value;

  private static final Streak NO_STREAK = new Streak(Region.NONE, 0, 0, null, 0);

  private final List<Streak> streaks = new ArrayList<>();
  private final Set<Region> read = new HashSet<>();
  private final Set<Region> written = new HashSet<>();
  private final Map<Region, Marks> cached = new HashMap<>();
  private Streak latest = NO_STREAK;
  private long[] values = new long[1024];
  private int count;
  private boolean onlyStores = true;

  public void clear() {
    streaks.clear();
    read.clear();
    written.clear();
    cached.clear();
    latest = NO_STREAK;
    count = 0;
    onlyStores = true;
  }

  /** Returns about how much of the host's memory this takes. */
  public long bytes() {
    return (long) Long.BYTES * count + (long) STREAK_BYTES * streaks.size();
  }

  /** Notes that a region will be read, and returns whether the loads have to be added. */
  public boolean willRead(Region region) {
    if (!region.isWritten()) {
      read.add(region);
    }
    return region.isWritten();
  }

  public void willWrite(Region region) {
    written.add(region);
  }

  /** Returns where loads of a region through the non-coherent cache are marked. */
  public Marks cachedReadsOf(Region region) {
    return cached.computeIfAbsent(region, Region::newMarks);
  }

  /** Adds a load or a store, and returns whether there is room for more. */
  public boolean add(Region region, long index, int bytes, long value, boolean store) {
    int at = extend(region, index, bytes, store ? STORE : null, 1);
    values[at] = value;
    return bytes() < MAX_BYTES;
  }

  /** Adds stores of some values side by side, and returns whether there is room for more. */
  public boolean addStores(
      Region region, long index, int bytes, long[] source, int from, int length) {
    int at = extend(region, index, bytes, STORE, length);
    System.arraycopy(source, from, values, at, length);
    return bytes() < MAX_BYTES;
  }

  /** Adds an atomic whose result nothing reads, and returns whether there is room for more. */
  public boolean addUpdate(
      Region region, long index, int bytes, long operand, LongBinaryOperator update) {
    int at = extend(region, index, bytes, update, 1);
    values[at] = operand;
    return bytes() < MAX_BYTES;
  }

  /** Does it all to memory; or does nothing and returns false, if it would not happen so now. */
  public boolean commit() {
    boolean clashes =
        read.stream().anyMatch(region -> region.isWritten() || written.contains(region))
            || written.stream().anyMatch(Region::isCached);
    written.forEach(region -> region.marksFor(true));
    if (clashes || (!onlyStores && !replay())) {
      return false;
    }
    cached.forEach((region, marks) -> region.marksFor(false).addAll(marks));
    for (Streak streak : streaks) {
      if (onlyStores) {
        int length = (int) (streak.end - streak.index) / streak.bytes;
        streak.region.storeAll(streak.index, streak.bytes, values, streak.first, length);
      }
      if (streak.update != null) {
        streak.region.marksFor(true).markWritten(streak.index, streak.end);
      }
    }
    return true;
  }

  /** Makes room for some accesses side by side, and returns the place of their values. */
  private int extend(
      Region region, long index, int bytes, @Nullable LongBinaryOperator update, int length) {
    if (latest.end != index
        || latest.region != region
        || latest.bytes != bytes
        || !Objects.equals(latest.update, update)) {
      latest = new Streak(region, index, bytes, update, count);
      streaks.add(latest);
      onlyStores &= STORE.equals(update);
    }
    if (count + length > values.length) {
      values = Arrays.copyOf(values, 2 * (count + length));
    }
    latest.end += (long) length * bytes;
    count += length;
    return count - length;
  }

  /** Makes the stores and checks the loads. Each store's value gives way to the bits it changed. */
  private boolean replay() {
    for (int done = 0; done < streaks.size(); done++) {
      Streak streak = streaks.get(done);
      int at = streak.first;
      for (long index = streak.index; index < streak.end; index += streak.bytes, at++) {
        if (streak.update != null) {
          long value =
              streak.update.applyAsLong(streak.region.load(index, streak.bytes), values[at]);
          values[at] = streak.region.store(index, streak.bytes, value);
        } else if (values[at] != streak.region.load(index, streak.bytes)) {
          streaks.subList(0, done).forEach(this::undo);
          return false;
        }
      }
    }
    return true;
  }

  private void undo(Streak streak) {
    int at = streak.first;
    for (long index = streak.index;
        streak.update != null && index < streak.end;
        index += streak.bytes) {
      streak.region.store(
          index, streak.bytes, streak.region.load(index, streak.bytes) ^ values[at++]);
    }
  }
}
