package dev.heddle.read.bitcode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/** One record of a block: a code and operands. Every access to an operand is checked. */
final class BitcodeRecord {
  int code;

  // The range of the file that a blob takes.
  int blobStart;
  int blobEnd;

  private long[] operands;
  private int size;

  BitcodeRecord(int room) {
    operands = new long[room];
  }

  /** A length that the remaining bits could hold, at one bit for each operand. */
  static int checkedLength(long length, BitReader bits) {
    return Damage.index(
        length, Math.min(bits.remaining() + 1, 1 << 30), "room for a record of length");
  }

  /** Sets the size, keeping the operands, and returns the array that holds them. */
  long[] resize(int newSize) {
    if (newSize > operands.length) {
      operands = Arrays.copyOf(operands, Math.max(newSize, operands.length * 2));
    }
    size = newSize;
    return operands;
  }

  /** A copy to keep, since a block reads each record into the same one. */
  BitcodeRecord copy() {
    return copy(0);
  }

  /** A copy with so many zeros before the operands. */
  BitcodeRecord copy(int zeros) {
    var copy = new BitcodeRecord(zeros + size);
    copy.code = code;
    System.arraycopy(operands, 0, copy.resize(zeros + size), zeros, size);
    return copy;
  }

  int size() {
    return size;
  }

  long get(int index) {
    if (index >= size) {
      throw Damage.of("a record with code " + code + " is too short");
    }
    return operands[index];
  }

  /** An operand that older writers leave out, which is then 0. */
  long optional(int index) {
    return index < size ? operands[index] : 0;
  }

  /** An operand whose lowest bit is its sign. */
  long signed(int index) {
    long rotated = get(index);
    return (rotated & 1) == 0 ? rotated >>> 1 : rotated == 1 ? Long.MIN_VALUE : -(rotated >>> 1);
  }

  /** A range of operands as characters. */
  String text(int from, long to) {
    Damage.index(to - from, size - from + 1L, "string of length");
    byte[] bytes = new byte[(int) to - from];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) operands[from + i];
    }
    return new String(bytes, ISO_8859_1);
  }

  String text() {
    return text(0, size);
  }
}
