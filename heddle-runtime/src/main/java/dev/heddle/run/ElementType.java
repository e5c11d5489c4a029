package dev.heddle.run;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.Optional;

/**
 * What a buffer holds, which decides how it is printed and compared. An element is handled as its
 * bits, in the low end of a {@code long}.
 */
public enum ElementType {
  /** A signed 8-bit integer. */
  I8(1),
  /** An unsigned 8-bit integer, and the type of memory that has no other. */
  U8(1),
  /** A signed 16-bit integer. */
  I16(2),
  /** An unsigned 16-bit integer. */
  U16(2),
  /** A signed 32-bit integer. */
  I32(4),
  /** An unsigned 32-bit integer. */
  U32(4),
  /** A signed 64-bit integer. */
  I64(8),
  /** An unsigned 64-bit integer. */
  U64(8),
  /** An IEEE half-precision float. */
  F16(2),
  /** A bfloat: the high half of an {@link #F32}. */
  BF16(2),
  /** An IEEE single-precision float. */
  F32(4),
  /** An IEEE double-precision float. */
  F64(8);

  private static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  private static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  private static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  private final int bytes;

  ElementType(int bytes) {
    this.bytes = bytes;
  }

  /** Returns the type with a name such as {@code f32}; PTX's {@code s32} means {@code i32}. */
  public static Optional<ElementType> named(String name) {
    String usual = name.startsWith("s") ? "i" + name.substring(1) : name;
    for (ElementType type : values()) {
      if (type.toString().equals(usual)) {
        return Optional.of(type);
      }
    }
    return Optional.empty();
  }

  /** Returns the size of one element. */
  public int bytes() {
    return bytes;
  }

  /** Returns whether this is a floating-point type. */
  public boolean isFloat() {
    return this == F16 || this == BF16 || this == F32 || this == F64;
  }

  /** Returns whether this is a signed integer type. */
  public boolean isSigned() {
    return this == I8 || this == I16 || this == I32 || this == I64;
  }

  /** Returns the bits of the little-endian element that starts {@code offset} bytes in. */
  public long get(MemorySegment memory, long offset) {
    long bits = 0;
    for (int i = 0; i < bytes; i++) {
      bits |= Byte.toUnsignedLong(memory.get(ValueLayout.JAVA_BYTE, offset + i)) << (8 * i);
    }
    return bits;
  }

  /** Stores the low end of {@code bits} as the element that starts {@code offset} bytes in. */
  public void set(MemorySegment memory, long offset, long bits) {
    switch (bytes) {
      case 1 -> memory.set(ValueLayout.JAVA_BYTE, offset, (byte) bits);
      case 2 -> memory.set(SHORT, offset, (short) bits);
      case 4 -> memory.set(INT, offset, (int) bits);
      default -> memory.set(LONG, offset, bits);
    }
  }

  /** Returns the bits of the float nearest to {@code value}, or of its integer part, wrapped. */
  public long fromDouble(double value) {
    return switch (this) {
      case F64 -> Double.doubleToLongBits(value);
      case F32 -> Integer.toUnsignedLong(Float.floatToIntBits((float) value));
      case F16 -> Short.toUnsignedLong(Float.floatToFloat16(Float.intBitsToFloat(odd(value))));
      case BF16 -> {
        int single = odd(value);
        yield (single + 0x7fff + ((single >>> 16) & 1)) >>> 16;
      }
      default -> (long) value & mask();
    };
  }

  /** Returns an element's value, rounded if it is an integer of more than 53 bits. */
  public double toDouble(long bits) {
    return switch (this) {
      case F64 -> Double.longBitsToDouble(bits);
      case F32 -> Float.intBitsToFloat((int) bits);
      case F16 -> Float.float16ToFloat((short) bits);
      case BF16 -> Float.intBitsToFloat((int) bits << 16);
      default -> Double.parseDouble(format(bits));
    };
  }

  /**
   * Returns the bits of a decimal number, of a {@code 0x} integer, or of {@code inf} or {@code
   * nan}.
   *
   * @throws IllegalArgumentException if the text is no number of this type
   */
  public long parse(String text) {
    try {
      return isFloat() ? parseFloat(text) : parseInteger(text);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("'" + text + "' is not a number of type " + this, e);
    }
  }

  /** Returns an element in decimal, with enough digits for {@link #parse} to give it back. */
  public String format(long bits) {
    if (isFloat()) {
      return this == F64 ? Double.toString(toDouble(bits)) : Float.toString((float) toDouble(bits));
    }
    int unused = 64 - 8 * bytes;
    return isSigned()
        ? Long.toString((bits << unused) >> unused)
        : Long.toUnsignedString(bits & mask());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private long mask() {
    return -1L >>> (64 - 8 * bytes);
  }

  private long parseFloat(String text) {
    String number = text.replace("inf", "Infinity").replace("nan", "NaN");
    double value = this == F32 ? Float.parseFloat(number) : Double.parseDouble(number);
    long bits = fromDouble(value);
    if (Double.isInfinite(toDouble(bits)) && !number.endsWith("Infinity")) {
      throw outOfRange(text);
    }
    return bits;
  }

  /** Hexadecimal gives the bits themselves, so it may fill a signed type's sign bit. */
  private long parseInteger(String text) {
    boolean hex = text.startsWith("0x");
    BigInteger value = hex ? new BigInteger(text.substring(2), 16) : new BigInteger(text);
    boolean fits =
        (isSigned() && !hex)
            ? value.bitLength() < 8 * bytes
            : (value.signum() >= 0 && value.bitLength() <= 8 * bytes);
    if (!fits) {
      throw outOfRange(text);
    }
    return value.longValue() & mask();
  }

  private IllegalArgumentException outOfRange(String text) {
    return new IllegalArgumentException(text + " is out of range for " + this);
  }

  /** Rounds to the float with an odd last bit, so that a second, coarser rounding is right. */
  private static int odd(double value) {
    float nearest = (float) value;
    int bits = Float.floatToIntBits(nearest);
    if (nearest == value || Double.isNaN(value)) {
      return bits;
    }
    return (Math.abs(nearest) > Math.abs(value) ? bits - 1 : bits) | 1;
  }
}
