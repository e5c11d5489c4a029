package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.ptx.Type;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** C's {@code printf}, with arguments packed in device memory at their natural alignment. */
final class Printf {
  private static final int MAX_FIELD = 1 << 16;

  private final ThreadMemory memory;
  private final long arguments;
  private final StringBuilder out = new StringBuilder();
  private int used;
  private int count;
  private String format = "";
  private int at;

  // The conversion being read.
  private String flags = "";
  private int width;
  private int precision;

  Printf(ThreadMemory memory, long arguments) {
    this.memory = memory;
    this.arguments = arguments;
  }

  /** Returns the output for a format whose characters are bytes. */
  byte[] format(String text) {
    format = text;
    while (at < format.length()) {
      char c = format.charAt(at++);
      if (c == '%') {
        conversion();
      } else {
        out.append(c);
      }
    }
    return out.toString().getBytes(StandardCharsets.ISO_8859_1);
  }

  int argumentCount() {
    return count;
  }

  private void conversion() {
    int start = at - 1;
    flags = span("-+ #0");
    width = number();
    precision = span(".").isEmpty() ? -1 : number();
    if (width < 0) {
      flags += "-";
      width = -width;
    }
    String length = span("hlzjtL");
    char kind = at < format.length() ? format.charAt(at++) : 0;
    switch (kind) {
      case 'd', 'i', 'u', 'o', 'x', 'X' -> integer(kind, length);
      case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A' -> real(kind);
      case 'c' -> pad("", String.valueOf((char) (next(Integer.BYTES) & 0xff)), false);
      case 's' -> {
        long address = next(Long.BYTES);
        int limit = precision < 0 ? Integer.MAX_VALUE : precision;
        pad("", address == 0 ? "(null)" : memory.string(address, limit), false);
      }
      case 'p' -> {
        long address = next(Long.BYTES);
        pad("", address == 0 ? "(nil)" : "0x" + Long.toHexString(address), false);
      }
      case '%' -> out.append('%');
      default -> out.append(format, start, at);
    }
  }

  private void integer(char kind, String length) {
    int bits = length.isEmpty() ? 32 : length.equals("h") ? 16 : length.equals("hh") ? 8 : 64;
    long raw = next(Math.max(bits / 8, Integer.BYTES)) << (Long.SIZE - bits);
    boolean signed = kind == 'd' || kind == 'i';
    long value = signed ? raw >> (Long.SIZE - bits) : raw >>> (Long.SIZE - bits);
    int radix = kind == 'o' ? 8 : kind == 'x' || kind == 'X' ? 16 : 10;
    String digits =
        value == 0 && precision == 0
            ? ""
            : Long.toUnsignedString(signed ? Math.abs(value) : value, radix);
    digits = "0".repeat(Math.max(precision - digits.length(), 0)) + digits;
    String prefix = signed ? sign(value < 0) : "";
    if (flags.contains("#") && radix == 16 && value != 0) {
      prefix = "0x";
    } else if (flags.contains("#") && radix == 8 && !digits.startsWith("0")) {
      prefix = "0";
    }
    pad(inCaseOf(kind, prefix), inCaseOf(kind, digits), precision < 0);
  }

  private void real(char kind) {
    long bits = next(Long.BYTES);
    double magnitude = Math.abs(Double.longBitsToDouble(bits));
    char style = Character.toLowerCase(kind);
    boolean finite = Double.isFinite(magnitude);
    String special = Double.isNaN(magnitude) ? "nan" : "inf";
    String digits =
        finite ? RealText.of(magnitude, style, precision, flags.contains("#")) : special;
    String prefix = sign(bits < 0) + (finite && style == 'a' ? "0x" : "");
    pad(inCaseOf(kind, prefix), inCaseOf(kind, digits), finite);
  }

  private static String inCaseOf(char kind, String text) {
    return Character.isUpperCase(kind) ? text.toUpperCase(Locale.ROOT) : text;
  }

  private String sign(boolean negative) {
    return negative ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
  }

  private void pad(String prefix, String body, boolean takesZeros) {
    int room = Math.max(width - prefix.length() - body.length(), 0);
    if (flags.contains("-")) {
      out.append(prefix).append(body).repeat(' ', room);
    } else if (takesZeros && flags.contains("0")) {
      out.append(prefix).repeat('0', room).append(body);
    } else {
      out.repeat(' ', room).append(prefix).append(body);
    }
  }

  /** Reads a width or precision, which {@code *} takes from the arguments. */
  private int number() {
    if (!span("*").isEmpty()) {
      return Math.clamp(Type.S32.extend(next(Integer.BYTES)), -MAX_FIELD, MAX_FIELD);
    }
    int value = 0;
    while (at < format.length() && Character.isDigit(format.charAt(at))) {
      value = Math.min(10 * value + format.charAt(at++) - '0', MAX_FIELD);
    }
    return value;
  }

  private String span(String characters) {
    int start = at;
    while (at < format.length() && characters.indexOf(format.charAt(at)) >= 0) {
      at++;
    }
    return format.substring(start, at);
  }

  private long next(int bytes) {
    used = Math.ceilDiv(used, bytes) * bytes + bytes;
    count++;
    return memory.read(arguments + used - bytes, bytes);
  }
}
