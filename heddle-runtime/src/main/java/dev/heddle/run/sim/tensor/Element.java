package dev.heddle.run.sim.tensor;

import dev.heddle.run.sim.number.Format;
import java.util.Arrays;
import java.util.Locale;

/** The types of the elements of matrices and of their scale factors. */
public enum Element {
  B1(1),
  U4(4),
  S4(4),
  U8(8),
  S8(8),
  S32(32),
  E2M1(4),
  E2M3(6),
  E3M2(6),
  E4M3(8),
  E5M2(8),
  UE4M3(8),
  UE8M0(8),
  F16(16),
  BF16(16),
  TF32(32),
  F32(32);

  private static final int TF32_BITS = -1 << 13;

  private final int bits;

  /** The number for each code, if there are no more than a byte has. */
  @SuppressWarnings("ImmutableEnumChecker") // filled once, and never handed out
  private final double[] table;

  static {
    for (Element element : values()) {
      Arrays.setAll(element.table, element::rarerValue);
    }
  }

  Element(int bits) {
    this.bits = bits;
    table = new double[bits <= Byte.SIZE ? 1 << bits : 0];
  }

  public int bits() {
    return bits;
  }

  public boolean isFloat() {
    return compareTo(E2M1) >= 0;
  }

  /** Returns the number that the low bits encode. */
  public double value(int code) {
    if (table.length > 0) {
      return table[code & (table.length - 1)];
    }
    // The two commonest are apart, so that they are inlined.
    return this == F32
        ? Float.intBitsToFloat(code)
        : this == F16 ? Float.float16ToFloat((short) code) : rarerValue(code);
  }

  private double rarerValue(int code) {
    return switch (this) {
      case B1 -> code & 1;
      case U4 -> code & 0xf;
      case S4 -> code << 28 >> 28;
      case U8 -> code & 0xff;
      case S8 -> (byte) code;
      case S32 -> code;
      case E2M1 -> Format.E2M1.value(code);
      case E2M3 -> Format.E2M3.value(code);
      case E3M2 -> Format.E3M2.value(code);
      case E4M3 -> Format.E4M3.value(code);
      case E5M2 -> Format.E5M2.value(code);
      case UE4M3 -> Format.E4M3.value(code & 0x7f);
      case UE8M0 -> (code & 0xff) == 0xff ? Double.NaN : Math.scalb(1.0, (code & 0xff) - 127);
      case BF16 -> Float.intBitsToFloat(code << Short.SIZE);
      default -> Float.intBitsToFloat(code & TF32_BITS);
    };
  }

  /** Returns how far up an element is in a byte of its own: four bits stand in the middle. */
  public int shiftInByte() {
    return this == E2M1 ? 2 : 0;
  }

  /** Rounds a sum to this type of accumulator: F16, F32 or S32. */
  public int encode(double sum, boolean saturates) {
    if (this == S32) {
      return saturates ? (int) sum : (int) (long) sum;
    }
    if (this == F32 && !Double.isNaN(sum)) {
      return Float.floatToRawIntBits((float) sum);
    }
    return (int) (this == F16 ? Format.HALF : Format.SINGLE).round(sum);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
