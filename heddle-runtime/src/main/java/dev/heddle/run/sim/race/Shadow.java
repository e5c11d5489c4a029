package dev.heddle.run.sim.race;

import dev.heddle.run.sim.memory.Region;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the checker remembers of each word of a region, in pages that are made when touched. */
final class Shadow {
  private static final int PAGE_BITS = 10;

  /** The words of one page. */
  static final class Page {
    /** Weak accesses, and strong ones of less than device scope. */
    final int[][] narrow;

    /** Strong accesses of device or system scope, which cannot race with each other. */
    int @Nullable [][] wide;

    @Nullable Flag @Nullable [] flags;

    Page(int words) {
      narrow = histories(words);
    }

    int[][] wide() {
      if (wide == null) {
        wide = histories(narrow.length);
      }
      return wide;
    }

    boolean hasFlag(int slot) {
      return flags != null && flags[slot] != null;
    }

    void forgetFlag(int slot) {
      if (flags != null) {
        flags[slot] = null;
      }
    }

    Flag flag(int slot) {
      if (flags == null) {
        flags = new Flag[narrow.length];
      }
      Flag flag = flags[slot];
      if (flag == null) {
        flag = new Flag();
        flags[slot] = flag;
      }
      return flag;
    }

    private static int[][] histories(int words) {
      int[][] histories = new int[words][];
      Arrays.fill(histories, History.EMPTY);
      return histories;
    }
  }

  final Region region;
  private final long words;
  private final @Nullable Page[] pages;

  Shadow(Region region) {
    this.region = region;
    words = Math.ceilDiv(region.firstIndex() + region.size(), Integer.BYTES);
    pages = new Page[(int) (words >>> PAGE_BITS) + 1];
  }

  Page page(long word) {
    int number = (int) (word >>> PAGE_BITS);
    Page page = pages[number];
    if (page == null) {
      page = new Page((int) Math.min(words, 1 << PAGE_BITS));
      pages[number] = page;
    }
    return page;
  }

  static int slot(long word) {
    return (int) word & ((1 << PAGE_BITS) - 1);
  }
}
