package dev.heddle.run.sim;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * What the tests of tensor instructions compare with: layouts in CuTe's notation, as the ISA and
 * CUTLASS state them, and plain products of small integers, which are exact in every type.
 */
final class Tiles {
  private Tiles() {}

  /** Evaluates a flat layout such as {@code "8,2:4,32"}, whose first mode varies fastest. */
  static int at(String layout, int index) {
    String[] sides = layout.split(":", -1);
    String[] sizes = sides[0].split(",", -1);
    String[] strides = sides[1].split(",", -1);
    int offset = 0;
    for (int mode = 0; mode < sizes.length; mode++) {
      int size = Integer.parseInt(sizes[mode]);
      offset += index % size * Integer.parseInt(strides[mode]);
      index /= size;
    }
    return offset;
  }

  static int[][] random(int rows, int columns, long seed) {
    Random random = new Random(seed);
    int[][] matrix = new int[rows][columns];
    for (int[] row : matrix) {
      Arrays.setAll(row, _ -> random.nextInt(-3, 4));
    }
    return matrix;
  }

  static int dot(int[] a, int[] b) {
    return IntStream.range(0, a.length).map(k -> a[k] * b[k]).sum();
  }

  static int bitsOf(String type) {
    return switch (type) {
      case "e2m1", "s4" -> 4;
      case "e3m2" -> 6;
      case "s8", "e4m3", "e5m2" -> 8;
      case "f16", "bf16" -> 16;
      default -> 32;
    };
  }

  /** Encodes an integer; for the narrowest floats, one from -3 to 3. */
  static int encode(String type, int value) {
    int sign = value < 0 ? 1 << (bitsOf(type) - 1) : 0;
    return switch (type) {
      case "e2m1" -> sign | new int[] {0, 2, 4, 5}[Math.abs(value)];
      case "e3m2" -> sign | new int[] {0, 12, 16, 18}[Math.abs(value)];
      case "e4m3" -> sign | new int[] {0, 0x38, 0x40, 0x44}[Math.abs(value)];
      case "e5m2" -> Float.floatToFloat16(value) >> 8 & 0xff;
      case "f16" -> Float.floatToFloat16(value) & 0xffff;
      case "bf16" -> Float.floatToIntBits(value) >>> 16;
      case "f32", "tf32" -> Float.floatToIntBits(value);
      default -> value & (int) ((1L << bitsOf(type)) - 1);
    };
  }

  /** Returns random pairs of increasing indices, one for each group of each row. */
  static int[][] metadata(int rows, int groups, String type) {
    int[] choices = type.equals("tf32") ? new int[] {4, 14} : new int[] {4, 8, 9, 12, 13, 14};
    Random random = new Random(rows);
    int[][] metadata = new int[rows][groups];
    for (int[] row : metadata) {
      Arrays.setAll(row, _ -> choices[random.nextInt(choices.length)]);
    }
    return metadata;
  }

  /** Spreads a row's stored elements out, with zeros between them. */
  static int[] expand(int[] stored, int[] metadata) {
    int[] dense = new int[2 * stored.length];
    int width = dense.length / metadata.length;
    for (int k = 0, next = 0; k < dense.length; k++) {
      int indices = metadata[k / width];
      int quarter = k % width * 4 / width;
      dense[k] = quarter == (indices & 3) || quarter == indices >> 2 ? stored[next++] : 0;
    }
    return dense;
  }

  /**
   * Writes a factor to shared memory in one of the ISA's canonical layouts, and returns the low 46
   * bits of its descriptor.
   *
   * @param span the swizzle's span in bytes, or 16 for none
   * @param room the bits that an element takes, with its share of any padding
   */
  static long place(
      ByteBuffer shared, int start, int[][] rows, String type, int room, int span, boolean across) {
    int t = 128 / room;
    int w = span / 16;
    int k = rows[0].length;
    int lbo = across && w > 1 ? 8 * span * Math.ceilDiv(k, 8) : 128;
    int sbo = w > 1 ? 8 * span : 128 * (across ? k / 8 : k / t);
    int leading = lbo * t / 16;
    int stride = sbo * t / 16;
    String alongRows =
        across
            ? "%d,%d,99:1,%d,%d".formatted(t, w, t, w > 1 ? leading : stride)
            : "8,99:%d,%d".formatted(w * t, stride);
    String alongK =
        across
            ? "8,99:%d,%d".formatted(w * t, w > 1 ? stride : leading)
            : "%d,99:1,%d".formatted(t, w > 1 ? t : leading);
    for (int row = 0; row < rows.length; row++) {
      for (int i = 0; i < k; i++) {
        int element = at(alongRows, row) + at(alongK, i);
        int chunk = start / 16 + element / t;
        int bit = (chunk ^ (chunk / 8 % w)) * 128 + element % t * bitsOf(type);
        long bits = Integer.toUnsignedLong(encode(type, rows[row][i])) << (bit % 8);
        shared.order(LITTLE_ENDIAN).putLong(bit / 8, shared.getLong(bit / 8) | bits);
      }
    }
    return (start / 16) | (lbo / 16L) << 16 | (sbo / 16L) << 32;
  }
}
