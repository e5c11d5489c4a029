package dev.heddle.run.sim.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * The host program's own memory behind a region. A sub-word atomic may reach past either end, where
 * it reads zeros and writes nothing.
 */
record HostBytes(MemorySegment segment) {
  long load(long offset, int bytes) {
    if (!holds(offset, bytes)) {
      return bytes == 1 ? 0 : loadBytes(offset, bytes);
    }
    return switch (bytes) {
      case 1 -> Byte.toUnsignedLong(segment.get(ValueLayout.JAVA_BYTE, offset));
      case 2 -> segment.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset);
      case 4 -> Integer.toUnsignedLong(segment.get(ValueLayout.JAVA_INT_UNALIGNED, offset));
      default -> segment.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
    };
  }

  void store(long offset, int bytes, long value) {
    if (!holds(offset, bytes)) {
      for (int i = 0; bytes > 1 && i < bytes; i++) {
        store(offset + i, 1, value >>> (8 * i));
      }
      return;
    }
    switch (bytes) {
      case 1 -> segment.set(ValueLayout.JAVA_BYTE, offset, (byte) value);
      case 2 -> segment.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset, (short) value);
      case 4 -> segment.set(ValueLayout.JAVA_INT_UNALIGNED, offset, (int) value);
      default -> segment.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, value);
    }
  }

  private long loadBytes(long offset, int bytes) {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= load(offset + i, 1) << (8 * i);
    }
    return value;
  }

  private boolean holds(long offset, int bytes) {
    return offset >= 0 && offset <= segment.byteSize() - bytes;
  }
}
