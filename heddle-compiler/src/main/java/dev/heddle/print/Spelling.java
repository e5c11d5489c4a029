package dev.heddle.print;

import dev.heddle.ir.Attribute;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Global;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.StringJoiner;

/** How LLVM assembly spells names, constants, flags and attributes. */
final class Spelling {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private record Word(int bit, String text) {}

  private static final Word[] FLAGS = {
    new Word(Flag.INBOUNDS, "inbounds"),
    new Word(Flag.NUW, "nuw"),
    new Word(Flag.NSW, "nsw"),
    new Word(Flag.EXACT, "exact"),
    new Word(Flag.DISJOINT, "disjoint"),
    new Word(Flag.NNEG, "nneg"),
    new Word(Flag.REASSOC, "reassoc"),
    new Word(Flag.NNAN, "nnan"),
    new Word(Flag.NINF, "ninf"),
    new Word(Flag.NSZ, "nsz"),
    new Word(Flag.ARCP, "arcp"),
    new Word(Flag.CONTRACT, "contract"),
    new Word(Flag.AFN, "afn"),
  };

  private static final Word[] ATTRIBUTES = {
    new Word(Attribute.NO_INLINE, "noinline"),
    new Word(Attribute.ALWAYS_INLINE, "alwaysinline"),
    new Word(Attribute.INLINE_HINT, "inlinehint"),
    new Word(Attribute.OPT_NONE, "optnone"),
    new Word(Attribute.OPT_SIZE, "optsize"),
    new Word(Attribute.COLD, "cold"),
    new Word(Attribute.CONVERGENT, "convergent"),
    new Word(Attribute.NO_RETURN, "noreturn"),
    new Word(Attribute.WILL_RETURN, "willreturn"),
    new Word(Attribute.MUST_PROGRESS, "mustprogress"),
    new Word(Attribute.FLUSH_F32, "\"denormal-fp-math-f32\"=\"preserve-sign,preserve-sign\""),
    new Word(Attribute.UNSAFE_FP_MATH, "\"unsafe-fp-math\"=\"true\""),
  };

  private static final Word[] PARAMETER_ATTRIBUTES = {
    new Word(Parameter.SIGN_EXTEND, "signext"),
    new Word(Parameter.ZERO_EXTEND, "zeroext"),
    new Word(Parameter.NO_ALIAS, "noalias"),
    new Word(Parameter.READ_ONLY, "readonly"),
    new Word(Parameter.NO_CAPTURE, "captures(none)"),
    new Word(Parameter.GRID_CONSTANT, "\"nvvm.grid_constant\""),
  };

  private Spelling() {}

  /** Like the other lists of words, it has a space before each word. */
  static String flags(int flags) {
    return words(FLAGS, flags);
  }

  static String attributes(int attributes) {
    boolean reads = (attributes & Attribute.NO_READ) == 0;
    boolean writes = (attributes & Attribute.NO_WRITE) == 0;
    String access = reads ? (writes ? "readwrite" : "read") : (writes ? "write" : "none");
    String where = (attributes & Attribute.ARGUMENT_MEMORY) != 0 ? "argmem: " : "";
    String memory = reads && writes && where.isEmpty() ? "" : " memory(" + where + access + ")";
    return words(ATTRIBUTES, attributes) + memory;
  }

  static String attributes(Parameter parameter) {
    return words(PARAMETER_ATTRIBUTES, parameter.attributes())
        + (parameter.byValue() == null ? "" : " byval(" + parameter.byValue() + ")")
        + (parameter.alignment() == 0 ? "" : " align " + parameter.alignment())
        + (parameter.slotAlignment() == 0 ? "" : " alignstack(" + parameter.slotAlignment() + ")");
  }

  static String name(Global global) {
    String name = global.name();
    return "@" + (name.matches("[-a-zA-Z$._][-a-zA-Z$._0-9]*") ? name : quoted(name));
  }

  /** A string with one char for each byte. */
  static String quoted(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        out.append('\\').append(HEX.toHexDigits((byte) c));
      } else {
        out.append(c);
      }
    }
    return out.append('"').toString();
  }

  static String scalar(Type type, BigInteger bits) {
    long low = bits.longValue();
    if (type.isPointer()) {
      return low == 0 ? "null" : "inttoptr (i64 " + low + " to " + type + ")";
    }
    if (type.isInteger()) {
      boolean negative = bits.testBit(type.bits() - 1);
      BigInteger signed = negative ? bits.subtract(BigInteger.ONE.shiftLeft(type.bits())) : bits;
      return type == Type.I1 ? String.valueOf(negative) : signed.toString();
    }
    return switch (type.bits()) {
      case 16 -> (type == Type.HALF ? "0xH" : "0xR") + HEX.toHexDigits((short) low);
      case 32 -> "0x" + HEX.toHexDigits(asDoubleBits((int) low));
      case 64 -> "0x" + HEX.toHexDigits(low);
      default -> "0xL" + HEX.toHexDigits(low) + HEX.toHexDigits(bits.shiftRight(64).longValue());
    };
  }

  /** The suffix that names a type in an overloaded intrinsic. */
  static String mangled(Type type) {
    if (type.isVector()) {
      return "v" + type.lanes() + mangled(type.lane());
    }
    if (type.isPointer()) {
      return "p" + type.space().number();
    }
    return (type.isInteger() ? "i" : type == Type.BFLOAT ? "bf" : "f") + type.bits();
  }

  /** A float is written as the double of equal value; a NaN keeps its payload. */
  private static long asDoubleBits(int bits) {
    float value = Float.intBitsToFloat(bits);
    return Float.isNaN(value)
        ? (long) (bits >> 31) << 63 | 0x7FFL << 52 | (bits & 0x7FFFFFL) << 29
        : Double.doubleToRawLongBits(value);
  }

  private static String words(Word[] table, int bits) {
    StringJoiner words = new StringJoiner(" ", " ", "").setEmptyValue("");
    for (Word word : table) {
      if ((bits & word.bit()) != 0) {
        words.add(word.text());
      }
    }
    return words.toString();
  }
}
