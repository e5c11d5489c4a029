package dev.heddle.run.sim.order;

import dev.heddle.run.sim.memory.Region;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A value for each 32-bit word of memory, in pages that are made when written. A word's number is
 * its index in its region, divided by four.
 */
public final class WordMap<T> {
  private static final int PAGE_BITS = 10;
  private static final int PAGE_WORDS = 1 << PAGE_BITS;
  private static final Object[] @Nullable [] NO_PAGES = {};

  private final T absent;
  private final IdentityHashMap<Region, Object[] @Nullable []> regions = new IdentityHashMap<>();

  // A warp's lanes come one after another, and mostly to one region.
  private Region latest = Region.NONE;
  private Object[] @Nullable [] latestPages = NO_PAGES;

  /** Makes a map in which every word has one value. */
  public WordMap(T absent) {
    this.absent = absent;
  }

  @SuppressWarnings("unchecked") // pages hold only what put and the constructor were given
  public T get(Region region, long word) {
    Object[] @Nullable [] pages = pagesOf(region);
    int number = (int) (word >>> PAGE_BITS);
    Object[] page = number < pages.length ? pages[number] : null;
    return page == null ? absent : (T) page[(int) word & (PAGE_WORDS - 1)];
  }

  @SuppressWarnings("ReferenceEquality") // only saves making a page for what is there already
  public void put(Region region, long word, T value) {
    if (value == get(region, word)) {
      return;
    }
    long words = Math.ceilDiv(region.firstIndex() + region.size(), Integer.BYTES);
    if (latestPages.length == 0) {
      latestPages = new Object[(int) (words >>> PAGE_BITS) + 1][];
      regions.put(region, latestPages);
    }
    Object[] page = latestPages[(int) (word >>> PAGE_BITS)];
    if (page == null) {
      page = new Object[(int) Math.min(words, PAGE_WORDS)];
      Arrays.fill(page, absent);
      latestPages[(int) (word >>> PAGE_BITS)] = page;
    }
    page[(int) word & (PAGE_WORDS - 1)] = value;
  }

  /** Returns whether nothing has been put for a region. */
  public boolean isClear(Region region) {
    return pagesOf(region).length == 0;
  }

  /** Takes back all that was put for a region. */
  public void clear(Region region) {
    regions.remove(region);
    latest = Region.NONE;
    latestPages = NO_PAGES;
  }

  private Object[] @Nullable [] pagesOf(Region region) {
    if (latest != region) {
      latest = region;
      latestPages = regions.getOrDefault(region, NO_PAGES);
    }
    return latestPages;
  }
}
