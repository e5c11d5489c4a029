package dev.heddle.run.sim.tensor;

import dev.heddle.run.TensorMap.Swizzle;

/** The 16-byte chunks in which tensor instructions reach shared memory, and their swizzling. */
public final class Chunks {
  public static final int BYTES = 16;
  public static final int BITS = Byte.SIZE * BYTES;

  /**
   * A swizzle moves chunks within a line of so many bytes, by the low bits of the line's number.
   */
  public static final int LINE_BYTES = 128;

  private Chunks() {}

  /** Returns where a chunk really is, given the line at which the pattern starts. */
  public static long swizzled(Swizzle swizzle, long address, int firstLine) {
    long line = address / LINE_BYTES - firstLine;
    int atom =
        switch (swizzle) {
          case BYTES_128_ATOM_32, BYTES_128_ATOM_32_FLIP_8 -> 32;
          case BYTES_128_ATOM_64 -> 64;
          default -> BYTES;
        };
    return address ^ ((line * atom) & (swizzle.span() - 1));
  }

  /** Returns whether the two halves of the chunk at an address change places. */
  public static boolean isFlipped(Swizzle swizzle, long address) {
    return swizzle == Swizzle.BYTES_128_ATOM_32_FLIP_8 && (address & LINE_BYTES) != 0;
  }
}
