package dev.heddle.read.bitcode;

import dev.heddle.ir.Type;

/** Reads fields of bits, least significant first, from a range of whole 32-bit words. */
final class BitReader {
  static final int WORD = 32;
  private static final int WORD_BYTES = 4;

  final byte[] bytes;
  private final int end;
  private int next;
  private long buffer;
  private int buffered;

  BitReader(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.next = start;
    this.end = end;
  }

  /** A field of up to 32 bits. */
  long fixed(int width) {
    if (buffered < width) {
      refill();
    }
    long field = buffer & ((1L << width) - 1);
    buffer >>>= width;
    buffered -= width;
    return field;
  }

  /** A number in chunks of 2 to 32 bits, whose top bits say whether another chunk follows. */
  long variable(int width) {
    long chunk = fixed(width);
    return chunk >>> (width - 1) == 0 ? chunk : moreChunks(chunk, width);
  }

  /** Skips to the start of a word, and returns its offset. */
  int align() {
    buffer = 0;
    buffered = 0;
    return next;
  }

  /** Skips so many bytes from the start of a word, and on to the start of the next. */
  void skip(long count) {
    if (count < 0 || count > end - align()) {
      throw Damage.of("it ends too early");
    }
    next += (int) Type.alignUp(count, WORD_BYTES);
  }

  long remaining() {
    return (end - next) * 8L + buffered;
  }

  static int word(byte[] bytes, int at) {
    return (bytes[at] & 0xFF)
        | (bytes[at + 1] & 0xFF) << 8
        | (bytes[at + 2] & 0xFF) << 16
        | bytes[at + 3] << 24;
  }

  private long moreChunks(long first, int width) {
    long mask = (1L << (width - 1)) - 1;
    long number = first & mask;
    for (int shift = width - 1; shift < Long.SIZE; shift += width - 1) {
      long chunk = fixed(width);
      number |= (chunk & mask) << shift;
      if (chunk <= mask) {
        return number;
      }
    }
    throw Damage.of("a number has over 64 bits");
  }

  private void refill() {
    if (end - next < WORD_BYTES) {
      throw Damage.of("it ends too early");
    }
    buffer |= Integer.toUnsignedLong(word(bytes, next)) << buffered;
    buffered += WORD;
    next += WORD_BYTES;
  }
}
