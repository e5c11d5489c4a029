package dev.heddle.expand;

import dev.heddle.ir.Limits;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Floats;
import dev.heddle.rewrite.RegisterTypes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions, written in IR, that {@link Expander} calls. Each is linked on demand. */
public final class Routines {
  /** What the name of every routine starts with. */
  private static final String PREFIX = "__heddle_";

  static final String COMPARE = PREFIX + "memcmp";

  /** With an integer type of two or more 64-bit limbs appended. */
  static final String DIVIDE = PREFIX + "udiv_";

  /** With float or double appended. */
  static final String REMAINDER = PREFIX + "frem_";

  private Routines() {}

  /** The text of a module that defines the routine, or null if there is none of that name. */
  public static @Nullable String source(String name) {
    if (!name.startsWith(PREFIX)) {
      return null;
    }
    if (name.equals(COMPARE)) {
      return read("memcmp");
    }
    for (Type type : List.of(Type.FLOAT, Type.DOUBLE)) {
      if (name.equals(REMAINDER + type)) {
        return read("frem")
            .replace("$FLOAT", type.toString())
            .replace("$BITS", RegisterTypes.bitsOf(type).toString())
            .replace("$WIDEN", type == Type.FLOAT ? "zext" : "bitcast")
            .replace("$NARROW", type == Type.FLOAT ? "trunc" : "bitcast")
            .replace("$FRACTION", Integer.toString(type.fractionBits()))
            .replace("$INFINITY", Long.toString(Floats.infinityBits(type)));
      }
    }
    for (int bits = 128; name.startsWith(DIVIDE) && bits <= Limits.INTEGER_BITS; bits += 64) {
      if (name.equals(DIVIDE + "i" + bits)) {
        String text = read(bits == 128 ? "udiv128" : "udiv") + read("udiv-step");
        return text.replace("$WIDTH", Integer.toString(bits));
      }
    }
    return null;
  }

  private static String read(String file) {
    try (InputStream text = Routines.class.getResourceAsStream(file + ".ll")) {
      return new String(
          Objects.requireNonNull(text, file).readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
