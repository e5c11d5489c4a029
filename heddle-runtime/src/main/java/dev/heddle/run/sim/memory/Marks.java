package dev.heddle.run.sim.memory;

import org.jspecify.annotations.Nullable;

/**
 * Which bytes of a region a launch has written, and which it has read through the non-coherent
 * cache. Pages are made when they are touched, so a small launch on a large buffer stays cheap.
 */
public final class Marks {
  private static final int PAGE_BITS = 14;

  /** A word of a page covers 32 bytes: the written ones in its low half, the read ones above. */
  private static final int WORD_BITS = 5;

  private static final int PAGE_WORDS = 1 << (PAGE_BITS - WORD_BITS);

  private final long[] @Nullable [] pages;

  Marks(long bytes) {
    pages = new long[(int) (bytes >>> PAGE_BITS) + 1][];
  }

  /**
   * Marks bytes that lie within one aligned run of 32.
   *
   * @param bytes one bit for each byte from the index on
   * @return false if one of them is now marked both ways
   */
  public boolean mark(long index, int bytes, boolean write) {
    long[] page = page((int) (index >>> PAGE_BITS));
    int word = (int) (index >>> WORD_BITS) & (PAGE_WORDS - 1);
    long bits = Integer.toUnsignedLong(bytes << index) << (write ? 0 : Integer.SIZE);
    page[word] |= bits;
    return (page[word] & Long.rotateLeft(bits, Integer.SIZE)) == 0;
  }

  /** Marks the bytes from one index up to another as written; none of them has been read. */
  public void markWritten(long from, long to) {
    for (long index = from; index < to; ) {
      long length = Math.min(to - index, Integer.SIZE - index % Integer.SIZE);
      mark(index, (int) ((1L << length) - 1), true);
      index += length;
    }
  }

  void addAll(Marks other) {
    for (int number = 0; number < pages.length; number++) {
      long[] source = other.pages[number];
      if (source != null) {
        long[] page = page(number);
        for (int word = 0; word < PAGE_WORDS; word++) {
          page[word] |= source[word];
        }
      }
    }
  }

  private long[] page(int number) {
    long[] page = pages[number];
    if (page == null) {
      page = new long[PAGE_WORDS];
      pages[number] = page;
    }
    return page;
  }
}
