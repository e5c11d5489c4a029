package dev.heddle.run;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Map;

/** Rewrites the pointers in memory after the regions and functions they point to have moved. */
final class Relocation {
  private final AddressMap<Long> distances = new AddressMap<>();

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
