package dev.heddle.emit.ptx;

import dev.heddle.diag.CompileError;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing run of bytes that takes strings and numbers without making objects. */
public final class Text {
  private static final int LARGEST = Integer.MAX_VALUE - 16;
  private static final int GROUP = 10_000;
  private static final int ZEROS = pack("0000");

  /** Each byte in decimal and a comma, packed. */
  private static final int[] LISTED_BYTES = listedBytes();

  private byte[] bytes;
  private int size;

  public Text(int capacity) {
    bytes = new byte[capacity];
  }

  public int size() {
    return size;
  }

  public Text put(char c) {
    reserve(1);
    bytes[size++] = (byte) c;
    return this;
  }

  /** Appends a string that has one char for each byte. */
  public Text put(String string) {
    return put(string, 0, string.length());
  }

  @SuppressWarnings("deprecation") // The one way to copy a Latin-1 string without allocating.
  public Text put(String string, int start, int end) {
    reserve(end - start);
    string.getBytes(start, end, bytes, size);
    size += end - start;
    return this;
  }

  public Text put(Text other) {
    return put(other, 0, other.size);
  }

  public Text put(Text other, int start, int end) {
    reserve(end - start);
    System.arraycopy(other.bytes, start, bytes, size, end - start);
    size += end - start;
    return this;
  }

  /** Up to four ASCII characters as an int, with the first one lowest. */
  public static int pack(String few) {
    int packed = 0;
    for (int i = few.length() - 1; i >= 0; i--) {
      packed = packed << Byte.SIZE | few.charAt(i);
    }
    return packed;
  }

  /**
   * Appends {@link #pack packed} characters, which takes one store and no branch on their count.
   */
  public Text putPacked(int packed) {
    reserve(Integer.BYTES);
    byte[] to = bytes;
    int at = size;
    to[at] = (byte) packed;
    to[at + 1] = (byte) (packed >> 8);
    to[at + 2] = (byte) (packed >> 16);
    to[at + 3] = (byte) (packed >> 24);
    size = at + Integer.BYTES - (Integer.numberOfLeadingZeros(packed) >>> 3);
    return this;
  }

  public Text decimal(long number) {
    if (number < 0 || number >= GROUP) {
      return longDecimal(number);
    }
    int digits = fourDigits((int) number);
    int leadingZeros = Integer.numberOfTrailingZeros(digits | 1 << 24) & -Byte.SIZE;
    return putPacked((digits | ZEROS) >>> leadingZeros);
  }

  private Text longDecimal(long number) {
    if (number < 0) {
      return number == Long.MIN_VALUE ? put(Long.toString(number)) : put('-').decimal(-number);
    }
    return decimal(number / GROUP).putPacked(fourDigits((int) (number % GROUP)) | ZEROS);
  }

  /** The values of a group's digits, packed. One product divides both of its halves by ten. */
  private static int fourDigits(int group) {
    int halves = group / 100 | (group % 100) << 16;
    int tens = ((halves * 103) >>> 10) & 0x000F000F;
    return tens | (halves - tens * 10) << Byte.SIZE;
  }

  /** Appends a range of bytes, which is not empty, as unsigned numbers between commas. */
  public Text decimals(byte[] numbers, int start, int end) {
    reserve((end - start) * 4);
    for (int i = start; i < end; i++) {
      putPacked(LISTED_BYTES[numbers[i] & 0xFF]);
    }
    size--;
    return this;
  }

  private static int[] listedBytes() {
    int[] table = new int[256];
    for (int number = 0; number < table.length; number++) {
      table[number] = pack(number + ",");
    }
    return table;
  }

  /** Appends the lowest hexadecimal digits of a number. */
  public Text hex(long number, int digits) {
    reserve(digits);
    for (int shift = digits * 4 - 4; shift >= 0; shift -= 4) {
      int digit = (int) (number >>> shift) & 15;
      bytes[size++] = (byte) (digit < 10 ? '0' + digit : 'A' - 10 + digit);
    }
    return this;
  }

  /** Removes and returns everything from an index on. */
  public Text cut(int start) {
    Text tail = new Text(size - start);
    System.arraycopy(bytes, start, tail.bytes, 0, size - start);
    tail.size = size - start;
    size = start;
    return tail;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, StandardCharsets.ISO_8859_1);
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      grow(more);
    }
  }

  private void grow(int more) {
    if (more > LARGEST - size) {
      throw new CompileError("the PTX is larger than the limit of 2 GiB");
    }
    bytes = Arrays.copyOf(bytes, Math.clamp(bytes.length * 2L, size + more, LARGEST));
  }
}
