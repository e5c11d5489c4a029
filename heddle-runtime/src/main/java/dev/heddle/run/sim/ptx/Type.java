package dev.heddle.run.sim.ptx;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** PTX's fundamental, packed and alternate types. */
public enum Type {
  PRED(1, 1),
  B1(1, 1),
  B8(8, 1),
  B16(16, 1),
  B32(32, 1),
  B64(64, 1),
  B128(128, 1),
  U4(4, 1),
  U8(8, 1),
  U16(16, 1),
  U32(32, 1),
  U64(64, 1),
  U16X2(32, 2),
  S4(4, 1),
  S8(8, 1),
  S16(16, 1),
  S32(32, 1),
  S64(64, 1),
  S16X2(32, 2),
  F16(16, 1),
  F16X2(32, 2),
  BF16(16, 1),
  BF16X2(32, 2),
  TF32(32, 1),
  F32(32, 1),
  F32X2(64, 2),
  F64(64, 1),
  E4M3(8, 1),
  E4M3X2(16, 2),
  E5M2(8, 1),
  E5M2X2(16, 2),
  E2M3X2(16, 2),
  E3M2X2(16, 2),
  E2M1X2(8, 2),
  TEXREF(64, 1),
  SAMPLERREF(64, 1),
  SURFREF(64, 1);

  private static final Map<String, Type> BY_SPELLING = new HashMap<>();

  static {
    for (Type type : values()) {
      BY_SPELLING.put(type.spelling, type);
    }
  }

  private final int bits;
  private final int elements;
  private final int unused;
  private final long kept;
  private final String spelling = name().toLowerCase(Locale.ROOT);

  Type(int bits, int elements) {
    this.bits = bits;
    this.elements = elements;
    unused = Long.SIZE - bits / elements;
    kept = spelling.charAt(0) == 's' ? -1 : -1L >>> unused;
  }

  /** Returns the type that a qualifier names, given without its dot. */
  public static @Nullable Type named(String word) {
    return BY_SPELLING.get(word);
  }

  /** Returns the untyped bits of a width: 8, 16, 32, 64 or 128. */
  public static Type ofBits(int bits) {
    return Objects.requireNonNull(named("b" + bits));
  }

  public int bits() {
    return bits;
  }

  public int bytes() {
    return (bits + 7) / 8;
  }

  /** Returns how many numbers are packed into a value. */
  public int elements() {
    return elements;
  }

  /** Returns the width of each packed number. */
  public int elementBits() {
    return bits / elements;
  }

  public boolean isSigned() {
    return compareTo(S4) >= 0 && compareTo(S16X2) <= 0;
  }

  public boolean isFloat() {
    return compareTo(F16) >= 0 && compareTo(E2M1X2) <= 0;
  }

  /** Returns whether this is a handle of a texture, sampler or surface. */
  public boolean isOpaque() {
    return compareTo(TEXREF) >= 0;
  }

  /** Widens the low bits that hold one element, by its sign if it has one. */
  public long extend(long value) {
    return (value << unused >> unused) & kept;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
