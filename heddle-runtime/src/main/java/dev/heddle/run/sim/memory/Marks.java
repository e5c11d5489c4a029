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
    long[] page = pages[(int) (index >>> PAGE_BITS)];
    if (page == null) {
      page = new long[PAGE_WORDS];
      pages[(int) (index >>> PAGE_BITS)] = page;
    }
    int word = (int) (index >>> WORD_BITS) & (PAGE_WORDS - 1);
    long bits = Integer.toUnsignedLong(bytes << index) << (write ? 0 : Integer.SIZE);
    page[word] |= bits;
    return (page[word] & Long.rotateLeft(bits, Integer.SIZE)) == 0;
  }
}
