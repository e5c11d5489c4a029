package dev.heddle.run.sim.memory;

/** Little-endian bytes in 32-bit words. Each width has a method that is small enough to inline. */
public final class Words {
  private Words() {}

  /** Returns one, two, four or eight aligned bytes, without sign. */
  static long load(int[] words, long index, int bytes) {
    int word = (int) (index >>> 2);
    return bytes == Integer.BYTES
        ? whole(words, word)
        : bytes == Long.BYTES ? pair(words, word) : part(words, index, bytes);
  }

  public static long whole(int[] words, int word) {
    return words[word] & 0xffff_ffffL;
  }

  public static long pair(int[] words, int word) {
    return whole(words, word) | ((long) words[word + 1] << Integer.SIZE);
  }

  /** Returns one or two bytes, at an index that counts bytes. */
  public static long part(int[] words, long index, int bytes) {
    return (whole(words, (int) (index >>> 2)) >>> (8 * (index & 3))) & ~(-1L << (8 * bytes));
  }
}
