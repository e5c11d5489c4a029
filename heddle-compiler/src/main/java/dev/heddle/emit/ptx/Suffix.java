package dev.heddle.emit.ptx;

import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Type;

/** The modifiers that give an instruction its type. */
public final class Suffix {
  // By the logarithm of the size in bytes.
  private static final String[] SIGNED = {".s8", ".s16", ".s32", ".s64"};
  private static final String[] UNSIGNED = {".u8", ".u16", ".u32", ".u64"};
  private static final String[] BITS = {".b8", ".b16", ".b32", ".b64", ".b128"};

  private Suffix() {}

  public static String bits(Type type) {
    return type == Type.I1 ? ".pred" : BITS[log(type)];
  }

  /** For a float, its own type whatever the sign. */
  public static String number(Type type, boolean signed) {
    if (type.lane().isFloat()) {
      return floating(type);
    }
    if (type.isVector()) {
      return signed ? ".s16x2" : ".u16x2";
    }
    return (signed ? SIGNED : UNSIGNED)[log(type)];
  }

  public static String floating(Type type) {
    boolean pair = type.isVector();
    if (type.lane() == Type.FLOAT) {
      return pair ? ".f32x2" : ".f32";
    }
    if (type.lane() == Type.HALF) {
      return pair ? ".f16x2" : ".f16";
    }
    if (type.lane() == Type.BFLOAT) {
      return pair ? ".bf16x2" : ".bf16";
    }
    return ".f64";
  }

  /** {@code .ftz} if an instruction that works on the type must flush, and otherwise nothing. */
  public static String flush(Body body, int instruction, Type type) {
    return type.lane() == Type.FLOAT
            && body.function().hasAny(Attribute.FLUSH_F32)
            && !body.hasAll(instruction, Flag.KEEPS_SUBNORMALS)
        ? ".ftz"
        : "";
  }

  private static int log(Type type) {
    return Integer.numberOfTrailingZeros(type.bits() / 8);
  }
}
