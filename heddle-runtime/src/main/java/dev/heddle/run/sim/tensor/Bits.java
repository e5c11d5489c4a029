package dev.heddle.run.sim.tensor;

/** Fields of up to 64 bits in a little-endian string of words. One may straddle two words. */
public final class Bits {
  private Bits() {}

  public static long get(long[] words, int offset, int width) {
    int word = offset >>> 6;
    long bits = words[word] >>> offset;
    if ((offset & 63) + width > Long.SIZE) {
      bits |= words[word + 1] << -offset;
    }
    return bits & (-1L >>> -width);
  }

  public static void set(long[] words, int offset, int width, long value) {
    int word = offset >>> 6;
    long changed = (get(words, offset, width) ^ value) & (-1L >>> -width);
    words[word] ^= changed << offset;
    if ((offset & 63) + width > Long.SIZE) {
      words[word + 1] ^= changed >>> -offset;
    }
  }
}
