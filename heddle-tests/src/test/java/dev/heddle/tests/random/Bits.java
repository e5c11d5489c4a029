package dev.heddle.tests.random;

import java.util.List;

/** A type that can be cast to an integer of {@code bits}. */
record Bits(String name, int bits) {
  /** Types that fill a power of two of bytes, so that one can be read as another. */
  static final List<Bits> WHOLE =
      List.of(
          integer(8),
          integer(16),
          integer(32),
          integer(32),
          new Bits("float", 32),
          integer(64),
          new Bits("double", 64),
          integer(128),
          new Bits("<4 x i8>", 32),
          new Bits("<2 x i32>", 64),
          new Bits("<8 x i16>", 128),
          new Bits("<4 x float>", 128));

  static final List<Bits> ODD =
      List.of(
          integer(1),
          integer(1),
          integer(7),
          integer(24),
          integer(33),
          new Bits("<3 x i8>", 24),
          new Bits("<5 x i1>", 5),
          new Bits("<3 x i32>", 96));

  static Bits integer(int bits) {
    return new Bits("i" + bits, bits);
  }

  int bytes() {
    return Math.ceilDiv(bits, 8);
  }
}
