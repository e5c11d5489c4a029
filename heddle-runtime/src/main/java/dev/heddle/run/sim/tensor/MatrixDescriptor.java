package dev.heddle.run.sim.tensor;

import dev.heddle.run.TensorMap.Swizzle;

/**
 * Where a factor of {@code wgmma} or {@code tcgen05} lies in shared memory: the ISA's canonical
 * layouts. A <em>row</em> is one of A, or a column of B, and so runs along K.
 *
 * @param leading the leading dimension's byte offset
 * @param stride the stride dimension's byte offset
 * @param firstLine the base offset: the 128-byte line at which the swizzle's pattern starts
 */
public record MatrixDescriptor(int start, int leading, int stride, int firstLine, Swizzle swizzle) {
  private static final int GROUP = 8;

  public static MatrixDescriptor ofWgmma(long bits) {
    return of(bits, (int) (bits >>> 62) * 2);
  }

  /** Reads a descriptor, or throws an {@link IllegalArgumentException} that says what is wrong. */
  public static MatrixDescriptor ofTcgen05(long bits) {
    if ((bits >>> 46 & 7) != 1 || (bits >>> 52 & 0x1ff) != 0) {
      throw new IllegalArgumentException(
          "bits 46 to 48 of a matrix descriptor must be 1, and bits 52 to 60 must be 0");
    }
    return of(bits, (int) (bits >>> 61));
  }

  /** Returns the address of one of a row's chunks, in a K-major matrix. */
  public long alongRow(int row, int chunk) {
    int step = swizzle == Swizzle.NONE ? leading : Chunks.BYTES;
    return at(row / GROUP * stride + row % GROUP * swizzle.span() + chunk * step);
  }

  /** Returns the address of one of the chunks that hold element k of every row, when transposed. */
  public long acrossRows(int k, int chunk) {
    if (swizzle == Swizzle.NONE) {
      return at(chunk * stride + k / GROUP * leading + k % GROUP * Chunks.BYTES);
    }
    int span = swizzle.span();
    int group = swizzle == Swizzle.BYTES_128_ATOM_32 ? GROUP / 2 : GROUP;
    int along = chunk * Chunks.BYTES;
    return at(along / span * leading + along % span + k / group * stride + k % group * span);
  }

  private long at(int offset) {
    return Chunks.swizzled(swizzle, start + offset, firstLine);
  }

  private static MatrixDescriptor of(long bits, int mode) {
    Swizzle swizzle =
        switch (mode) {
          case 0 -> Swizzle.NONE;
          case 1 -> Swizzle.BYTES_128_ATOM_32;
          case 2 -> Swizzle.BYTES_128;
          case 4 -> Swizzle.BYTES_64;
          case 6 -> Swizzle.BYTES_32;
          default -> throw new IllegalArgumentException("there is no swizzling mode " + mode);
        };
    return new MatrixDescriptor(
        bytes(bits), bytes(bits >>> 16), bytes(bits >>> 32), (int) (bits >>> 49) & 7, swizzle);
  }

  private static int bytes(long field) {
    return (int) (field & 0x3fff) * Chunks.BYTES;
  }
}
