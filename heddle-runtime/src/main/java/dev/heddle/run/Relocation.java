package dev.heddle.run;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Map;

/** Rewrites the pointers in memory after the regions and functions they point to have moved. */
final class Relocation {
  /** The generic addresses of Heddle 0.1.0's simulator, and how much lower they lie now. */
  private static final long FIRST_RELEASE_START = 0x7100_0000_0000L;

  private static final long FIRST_RELEASE_END = 0x8000_0000_0000L;
  private static final long FIRST_RELEASE_DISTANCE = 0x3000_0000_0000L;

  /** Programs keep tags in the bits above these. */
  private static final long ADDRESS_MASK = (1L << 48) - 1;

  private final AddressMap<Long> distances = new AddressMap<>();

  /**
   * Moves the pointers that a launch of Heddle 0.1.0 left to memory of no recorded region, such as
   * a block from {@code malloc}. Data may look like them, so a word moves only if it then matches.
   */
  static void followFirstRelease(MemorySegment recorded, MemorySegment replayed) {
    for (long offset = 0; offset + Long.BYTES <= recorded.byteSize(); offset += Long.BYTES) {
      long word = recorded.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
      long address = word & ADDRESS_MASK;
      long moved = word - FIRST_RELEASE_DISTANCE;
      if (address >= FIRST_RELEASE_START
          && address < FIRST_RELEASE_END
          && moved == replayed.get(ValueLayout.JAVA_LONG_UNALIGNED, offset)) {
        recorded.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, moved);
      }
    }
  }

  void move(RecordedRegion from, RecordedRegion to) {
    distances.put(from, to.address() - from.address());
  }

  /** Moves each function that has an address in both maps. */
  void moveFunctions(Map<String, Long> from, Map<String, Long> to) {
    from.forEach((name, address) -> {
      Long moved = to.get(name);
      if (moved != null) {
        distances.putFunction(address, moved - address);
      }
    });
  }

  /** Rewrites {@code memory} in place, and returns it. */
  MemorySegment apply(MemorySegment memory) {
    distances.scan(
        memory,
        (offset, value, distance) ->
            memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, value + distance));
    return memory;
  }
}
