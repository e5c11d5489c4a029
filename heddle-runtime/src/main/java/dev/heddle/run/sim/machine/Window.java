package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Marks;
import dev.heddle.run.sim.memory.Region;
import org.jspecify.annotations.Nullable;

/**
 * The aligned addresses at which a load needs no check and nothing watches it: those inside the
 * region that its {@link Port} last reached. Compiled loops read memory through these.
 */
public final class Window {
  private Region region = Region.NONE;
  private @Nullable Marks marks;
  private long first;
  private long count;
  private long firstIndex;

  Window() {}

  void set(Region region, @Nullable Marks marks, long first, long count, long firstIndex) {
    this.region = region;
    this.marks = marks;
    this.first = first;
    this.count = count;
    this.firstIndex = firstIndex;
  }

  public long first() {
    return first;
  }

  /** Returns how many addresses there are, each the load's alignment after the one before. */
  public long count() {
    return count;
  }

  /** Returns the first address's index in the region. */
  public long firstIndex() {
    return firstIndex;
  }

  /** Returns what {@link #load} reads, unless the region is mapped. */
  public int[] words() {
    return region.words();
  }

  public long load(long index, int bytes) {
    return region.load(index, bytes);
  }

  /** Marks the bytes of an {@code ld.global.nc}, or returns false if it has to fault. */
  public boolean markCached(long index, int bytes) {
    return marks == null || marks.mark(index, bytes, false);
  }
}
