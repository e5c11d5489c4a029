package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.number.Rounding;
import dev.heddle.run.sim.ptx.Type;

/**
 * How an instruction reads and writes the elements of a floating-point type.
 *
 * @param flushes whether subnormal numbers become zeros
 */
public record FloatForm(Format format, boolean flushes, Clamp clamp) {
  /** What is done to a rounded result. */
  public enum Clamp {
    NONE,
    /** To the range from 0 to 1, with NaN as 0. */
    SATURATE,
    /** Negative numbers become 0. */
    RELU
  }

  /** Takes {@code .ftz}, {@code .sat} and {@code .relu}. */
  static FloatForm take(Decoding d, Type type) {
    return new FloatForm(formatOf(type), d.has("ftz"), takeClamp(d));
  }

  static Clamp takeClamp(Decoding d) {
    return d.has("sat") ? Clamp.SATURATE : d.has("relu") ? Clamp.RELU : Clamp.NONE;
  }

  /** Takes the rounding of a floating-point result, which by default is to nearest. */
  static Rounding takeRounding(Decoding d) {
    return roundingNamed(d.either("rn", "rz", "rm", "rp", "rna"));
  }

  static Rounding roundingNamed(String modifier) {
    return switch (modifier) {
      case "rz", "rzi" -> Rounding.TO_ZERO;
      case "rm", "rmi" -> Rounding.DOWN;
      case "rp", "rpi" -> Rounding.UP;
      case "rna" -> Rounding.NEAREST_AWAY;
      default -> Rounding.NEAREST_EVEN;
    };
  }

  public static Format formatOf(Type type) {
    return switch (type) {
      case F16, F16X2 -> Format.HALF;
      case BF16, BF16X2 -> Format.BFLOAT;
      case TF32 -> Format.TENSOR;
      case F32, F32X2 -> Format.SINGLE;
      case F64 -> Format.DOUBLE;
      case E4M3, E4M3X2 -> Format.E4M3;
      case E5M2, E5M2X2 -> Format.E5M2;
      case E2M3X2 -> Format.E2M3;
      case E3M2X2 -> Format.E3M2;
      case E2M1X2 -> Format.E2M1;
      default -> throw new IllegalArgumentException(type + " is not a floating-point type");
    };
  }

  public boolean isPlain() {
    return !flushes && clamp == Clamp.NONE;
  }

  public double read(long bits) {
    return format.value(flushes ? format.flush(bits) : bits);
  }

  public long write(long bits) {
    long flushed = flushes ? format.flush(bits) : bits;
    return clamp == Clamp.NONE ? flushed : clamped(flushed);
  }

  private long clamped(long flushed) {
    double value = format.value(flushed);
    if (clamp == Clamp.RELU) {
      return value <= 0 ? 0 : flushed;
    }
    return value > 1 ? format.round(1) : value > 0 ? flushed : 0;
  }
}
