package dev.heddle.emit.ptx;

import dev.heddle.diag.CompileError;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing run of bytes that takes strings and numbers without making objects. */
public final class Text {
  private static final int LARGEST = Integer.MAX_VALUE - 16;
  private static final int MILLION = 1_000_000;

  /** For each byte, the first three characters of it with a comma, and then how many it has. */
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

  public Text decimal(long number) {
    if (number < 0 && number > -MILLION) {
      return put('-').decimal(-number);
    }
    if (number < 0 || number >= MILLION) {
      return put(Long.toString(number));
    }
    reserve(6);
    int rest = (int) number;
    if (rest >= 1000) {
      putThreeDigits(rest / 1000, rest / 1000);
    }
    putThreeDigits(rest % 1000, rest);
    return this;
  }

  /**
   * Appends the digits of a group, without those zeros that would lead the whole number. The next
   * digit overwrites such a zero, since a branch on the length would often be mispredicted.
   */
  private void putThreeDigits(int group, int whole) {
    int at = size;
    bytes[at] = (byte) ('0' + group / 100);
    at += (99 - whole) >>> 31;
    bytes[at] = (byte) ('0' + group / 10 % 10);
    at += (9 - whole) >>> 31;
    bytes[at] = (byte) ('0' + group % 10);
    size = at + 1;
  }

  /** Appends a range of bytes, which is not empty, as unsigned numbers between commas. */
  public Text decimals(byte[] numbers, int start, int end) {
    reserve((end - start) * 4);
    byte[] to = bytes;
    int at = size;
    for (int i = start; i < end; i++) {
      int number = numbers[i] & 0xFF;
      // What follows overwrites the bytes after the comma.
      int listed = LISTED_BYTES[number];
      to[at] = (byte) listed;
      to[at + 1] = (byte) (listed >> 8);
      to[at + 2] = (byte) (listed >> 16);
      to[at + 3] = ',';
      at += listed >>> 24;
    }
    size = at - 1;
    return this;
  }

  private static int[] listedBytes() {
    int[] table = new int[256];
    for (int number = 0; number < table.length; number++) {
      int characters = ',';
      int length = 1;
      for (int rest = number; rest > 0 || length == 1; rest /= 10, length++) {
        characters = characters << 8 | ('0' + rest % 10);
      }
      table[number] = length << 24 | (characters & 0xFFFFFF);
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
