package dev.heddle.run;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds pointers in untyped memory. A pointer is an 8-byte word, at a multiple of 8 from the start,
 * whose value lies in a known region or just past its end.
 *
 * @param <T> what is known about each region
 */
final class AddressMap<T> {
  /** Is told of each pointer. */
  interface Visitor<T> {
    void pointer(long offset, long value, T target);
  }

  private record Range<T>(long end, T target) {}

  private final TreeMap<Long, Range<T>> ranges = new TreeMap<>();

  void put(RecordedRegion region, T target) {
    ranges.put(region.address(), new Range<>(region.end(), target));
  }

  /** Adds a function, which only a pointer to its exact address reaches. */
  void putFunction(long address, T target) {
    ranges.put(address, new Range<>(address, target));
  }

  /** Returns what an address points to, or null if it is no pointer. */
  @Nullable T targetOf(long address) {
    Map.Entry<Long, Range<T>> below = ranges.floorEntry(address);
    return below != null && address <= below.getValue().end() ? below.getValue().target() : null;
  }

  void scan(MemorySegment memory, Visitor<T> visitor) {
    for (long offset = 0; offset + Long.BYTES <= memory.byteSize(); offset += Long.BYTES) {
      long value = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
      T target = targetOf(value);
      if (target != null) {
        visitor.pointer(offset, value, target);
      }
    }
  }
}
