package dev.heddle.run.sim.memory;

import dev.heddle.run.sim.ptx.Space;
import java.lang.foreign.MemorySegment;

/**
 * The bytes of one variable, buffer or allocation.
 *
 * <p>They are kept in 64-bit words that are aligned as the addresses are, so an aligned access
 * never straddles two. An <em>index</em> counts bytes from the start of the first word.
 */
public final class Region {
  private static final long[] NO_WORDS = {};
  private static final byte[] NO_MARKS = {};

  /** Stands where there is no region yet. */
  public static final Region NONE = new Region("nothing", Space.GLOBAL, 0, 0);

  private final String name;
  private final Space space;
  private final long base;
  private final long size;
  private long[] words;
  private boolean live = true;
  private byte[] written = NO_MARKS;
  private byte[] cached = NO_MARKS;

  Region(String name, Space space, long base, long size) {
    this.name = name;
    this.space = space;
    this.base = base;
    this.size = size;
    words = new long[(int) (((base & 7) + size + 7) >>> 3)];
  }

  public String name() {
    return name;
  }

  public Space space() {
    return space;
  }

  /** Returns the address of the first byte, in the region's own space. */
  public long base() {
    return base;
  }

  public long size() {
    return size;
  }

  /** Returns the index of the first byte. */
  public int firstIndex() {
    return (int) base & 7;
  }

  public boolean isLive() {
    return live;
  }

  public boolean holds(long address, long bytes) {
    return live && address >= base && bytes <= size && address - base <= size - bytes;
  }

  /** Returns the bytes from an index to the end of its word, in the low bits. */
  public long load(long index) {
    return words[(int) (index >>> 3)] >>> (index << 3);
  }

  /** Writes at most eight aligned bytes, and returns the bits of them that changed. */
  public long store(long index, int bytes, long value) {
    int word = (int) (index >>> 3);
    long changed = ((words[word] >>> (index << 3)) ^ value) & (-1L >>> (Long.SIZE - 8 * bytes));
    words[word] ^= changed << (index << 3);
    return changed;
  }

  /** Copies bytes in, at an offset from the first byte. */
  public void write(long offset, byte[] source) {
    for (int i = 0; i < source.length; i++) {
      store(firstIndex() + offset + i, 1, source[i]);
    }
  }

  /** Returns a view of some bytes, for a little-endian host. */
  public MemorySegment view(long offset, long bytes) {
    return MemorySegment.ofArray(words).asSlice(firstIndex() + offset, bytes);
  }

  /** Fills the region with noise, and returns it. */
  public Region scramble(Garbage garbage) {
    garbage.fill(words);
    return this;
  }

  /** Ends the region's life, so that every later access faults. */
  public void free() {
    live = false;
    words = NO_WORDS;
    clearMarks();
  }

  /**
   * Marks bytes of a word as written in this launch, or as read through the non-coherent cache.
   *
   * @param bytes one bit for each byte from the index on
   * @return false if one of them is now marked both ways
   */
  public boolean mark(long index, int bytes, boolean write) {
    if (write && written.length == 0) {
      written = new byte[words.length];
    } else if (!write && cached.length == 0) {
      cached = new byte[words.length];
    }
    int word = (int) (index >>> 3);
    byte bits = (byte) (bytes << (index & 7));
    byte[] other = write ? cached : written;
    (write ? written : cached)[word] |= bits;
    return other.length == 0 || (other[word] & bits) == 0;
  }

  void clearMarks() {
    written = NO_MARKS;
    cached = NO_MARKS;
  }

  /** Returns a digest of the contents. */
  long fingerprint() {
    return Fingerprint.of(base, words);
  }
}
