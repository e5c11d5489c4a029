package dev.heddle.emit;

import dev.heddle.diag.CompileError;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing run of bytes that takes strings and numbers without making objects. */
final class Text {
  private static final int LARGEST = Integer.MAX_VALUE - 16;
  private static final int LONGEST_NUMBER = 11;

  private byte[] bytes;
  private int size;

  Text(int capacity) {
    bytes = new byte[capacity];
  }

  int size() {
    return size;
  }

  Text put(char c) {
    reserve(1);
    bytes[size++] = (byte) c;
    return this;
  }

  /** Appends a string that has one char for each byte. */
  Text put(String string) {
    return put(string, 0, string.length());
  }

  @SuppressWarnings("deprecation") // The one way to copy a Latin-1 string without allocating.
  Text put(String string, int start, int end) {
    reserve(end - start);
    string.getBytes(start, end, bytes, size);
    size += end - start;
    return this;
  }

  Text put(Text other) {
    return put(other, 0, other.size);
  }

  Text put(Text other, int start, int end) {
    reserve(end - start);
    System.arraycopy(other.bytes, start, bytes, size, end - start);
    size += end - start;
    return this;
  }

  Text decimal(long number) {
    if (number < -Integer.MAX_VALUE || number > Integer.MAX_VALUE) {
      return put(Long.toString(number));
    }
    reserve(LONGEST_NUMBER);
    if (number < 0) {
      bytes[size++] = '-';
    }
    int rest = Math.abs((int) number);
    size++;
    for (long power = 10; power <= rest; power *= 10) {
      size++;
    }
    int at = size;
    do {
      bytes[--at] = (byte) ('0' + rest % 10);
      rest /= 10;
    } while (rest != 0);
    return this;
  }

  /** Appends the lowest hexadecimal digits of a number. */
  Text hex(long number, int digits) {
    reserve(digits);
    for (int shift = digits * 4 - 4; shift >= 0; shift -= 4) {
      int digit = (int) (number >>> shift) & 15;
      bytes[size++] = (byte) (digit < 10 ? '0' + digit : 'A' - 10 + digit);
    }
    return this;
  }

  /** Removes and returns everything from an index on. */
  Text cut(int start) {
    Text tail = new Text(size - start);
    System.arraycopy(bytes, start, tail.bytes, 0, size - start);
    tail.size = size - start;
    size = start;
    return tail;
  }

  byte[] toBytes() {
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
