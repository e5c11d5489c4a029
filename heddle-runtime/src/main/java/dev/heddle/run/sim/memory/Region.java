package dev.heddle.run.sim.memory;

import dev.heddle.run.sim.ptx.Space;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one variable, buffer or allocation.
 *
 * <p>They are kept in 32-bit words that are aligned as the addresses are, or else in the host
 * program's own memory. An <em>index</em> counts bytes from the multiple of 32 at or before the
 * first byte.
 */
public final class Region {
  private static final int[] NO_WORDS = {};

  /** Stands where there is no region yet. */
  public static final Region NONE = new Region("nothing", Space.GLOBAL, 0, 0);

  private final String name;
  private final Space space;
  private final long base;
  private final long size;
  private final @Nullable HostBytes host;
  private int[] words;
  private boolean live = true;
  private @Nullable Marks marks;
  private boolean written;
  private boolean cached;

  Region(String name, Space space, long base, long size) {
    this.name = name;
    this.space = space;
    this.base = base;
    this.size = size;
    host = null;
    words = new int[(int) (((base & 31) + size + 3) >>> 2)];
  }

  /** Makes global memory of a native segment, at the segment's address. */
  Region(String name, MemorySegment segment) {
    this.name = name;
    space = Space.GLOBAL;
    base = segment.address();
    size = segment.byteSize();
    host = new HostBytes(segment);
    words = NO_WORDS;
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
    return (int) base & 31;
  }

  public boolean isLive() {
    return live;
  }

  /** Returns whether the bytes are the host program's own. */
  public boolean isMapped() {
    return host != null;
  }

  /** Returns whether the bytes are the host program's, which has made them read-only. */
  public boolean isProtected() {
    return host != null && host.segment().isReadOnly();
  }

  public boolean holds(long address, long bytes) {
    return live && address >= base && bytes <= size && address - base <= size - bytes;
  }

  /** Returns one, two, four or eight aligned bytes, without sign. */
  public long load(long index, int bytes) {
    return host != null ? host.load(index - firstIndex(), bytes) : Words.load(words, index, bytes);
  }

  /** Returns the contents, for {@link Words} to read; none if the region is mapped. */
  public int[] words() {
    return words;
  }

  /** Writes one, two, four or eight aligned bytes, and returns the bits of them that changed. */
  public long store(long index, int bytes, long value) {
    long changed = (load(index, bytes) ^ value) & maskOf(bytes);
    int word = (int) (index >>> 2);
    if (host != null) {
      host.store(index - firstIndex(), bytes, value);
    } else if (bytes == Long.BYTES) {
      words[word] = (int) value;
      words[word + 1] = (int) (value >>> Integer.SIZE);
    } else {
      words[word] ^= (int) changed << (8 * (index & 3));
    }
    return changed;
  }

  /** Writes some values side by side, and returns whether anything changed. */
  public boolean storeAll(long index, int bytes, long[] values, int from, int count) {
    long changed = 0;
    if (host == null && bytes == Integer.BYTES) {
      int word = (int) (index >>> 2);
      for (int i = 0; i < count; i++) {
        changed |= words[word + i] ^ (int) values[from + i];
        words[word + i] = (int) values[from + i];
      }
    } else {
      for (int i = 0; i < count; i++) {
        changed |= store(index + (long) i * bytes, bytes, values[from + i]);
      }
    }
    return changed != 0;
  }

  /** Copies bytes in, at an offset from the first byte. */
  public void write(long offset, byte[] source) {
    for (int i = 0; i < source.length; i++) {
      store(firstIndex() + offset + i, 1, source[i]);
    }
  }

  /** Returns a view of some bytes, for a little-endian host. */
  public MemorySegment view(long offset, long bytes) {
    return host != null
        ? host.segment().asSlice(offset, bytes)
        : MemorySegment.ofArray(words).asSlice(firstIndex() + offset, bytes);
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

  /** Returns this launch's marks, for an access that writes or else reads through the cache. */
  public Marks marksFor(boolean write) {
    written |= write;
    cached |= !write;
    if (marks == null) {
      marks = newMarks();
    }
    return marks;
  }

  /** Returns whether this launch may have written any byte. */
  public boolean isWritten() {
    return written;
  }

  /** Returns whether this launch may have read any byte through the non-coherent cache. */
  public boolean isCached() {
    return cached;
  }

  Marks newMarks() {
    return new Marks(firstIndex() + size);
  }

  void clearMarks() {
    marks = null;
    written = false;
    cached = false;
  }

  /** Returns a digest of the contents. */
  long fingerprint() {
    long digest = base;
    for (int word : words) {
      digest = Fingerprint.of(digest, word);
    }
    return digest;
  }

  private static long maskOf(int bytes) {
    return -1L >>> (Long.SIZE - 8 * bytes);
  }
}
