package dev.heddle.cli.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.UsageException;
import dev.heddle.run.Buffer;
import dev.heddle.run.ElementType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The header of NumPy's {@code .npy} format, versions 1 to 3. Raw elements follow it. */
final class Npy {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int LENGTH_OFFSET = MAGIC.length() + 2;
  private static final int MAX_HEADER_BYTES = 1 << 16;
  private static final int ALIGNMENT = 64;
  private static final Pattern DESCR = Pattern.compile("'descr': *'([^']*)'");
  private static final Pattern ORDER = Pattern.compile("'fortran_order': *(True|False)");
  private static final Pattern SHAPE = Pattern.compile("'shape': *\\(([0-9, ]*)\\)");
  private static final Pattern NUMBER = Pattern.compile("[0-9]+");

  private Npy() {}

  static Contents read(Path file) {
    long size = RawFile.size(file);
    byte[] start;
    try (InputStream in = Files.newInputStream(file)) {
      start = in.readNBytes(MAX_HEADER_BYTES);
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
    String header = header(file, start);
    if (field(file, header, ORDER).equals("True")) {
      throw refusal(file, "is in Fortran order; save numpy.ascontiguousarray of it");
    }
    ElementType type = type(file, field(file, header, DESCR));
    List<Long> shape =
        NUMBER
            .matcher(field(file, header, SHAPE))
            .results()
            .map(n -> ElementType.I64.parse(n.group()))
            .toList();
    var contents = new Contents(type, shape, buffer -> RawFile.copy(file, header.length(), buffer));
    long bytes = size - header.length();
    if (bytes % type.bytes() != 0 || bytes / type.bytes() != contents.count()) {
      throw refusal(
          file, "has " + bytes + " bytes for " + contents.count() + " " + type + " elements");
    }
    return contents;
  }

  /** NumPy has no bfloat, so those are written as the floats that have the same values. */
  static void write(Buffer buffer, List<Long> shape, OutputStream out) throws IOException {
    if (buffer.type() != ElementType.BF16) {
      out.write(header(buffer.type(), shape));
      RawFile.write(buffer, out);
      return;
    }
    out.write(header(ElementType.F32, shape));
    Pieces.forEach(
        buffer,
        (piece, _) -> {
          ByteBuffer floats = ByteBuffer.allocate(2 * (int) piece.byteSize());
          for (short bits : piece.toShortArray()) {
            floats.order(ByteOrder.LITTLE_ENDIAN).putInt(bits << Short.SIZE);
          }
          out.write(floats.array());
        });
  }

  /** The header for an array in C order, padded as the format asks. */
  static byte[] header(ElementType type, List<Long> shape) {
    String lengths = shape.stream().map(length -> length + ",").collect(Collectors.joining(" "));
    String text =
        "%s\1\0..{'descr': '%s', 'fortran_order': False, 'shape': (%s), }"
            .formatted(MAGIC, descr(type), lengths);
    String padding = " ".repeat(Math.floorMod(-text.length() - 1, ALIGNMENT));
    byte[] header = (text + padding + "\n").getBytes(ISO_8859_1);
    int length = header.length - LENGTH_OFFSET - Short.BYTES;
    ElementType.U16.set(MemorySegment.ofArray(header), LENGTH_OFFSET, length);
    return header;
  }

  /** Everything before the first element. */
  private static String header(Path file, byte[] start) {
    String text = new String(start, ISO_8859_1);
    if (!text.startsWith(MAGIC) || start.length < LENGTH_OFFSET + Integer.BYTES) {
      throw refusal(file, "is not a .npy file; read raw elements with raw:TYPE:FILE");
    }
    int version = start[MAGIC.length()];
    ElementType length = version == 1 ? ElementType.U16 : ElementType.U32;
    long end =
        LENGTH_OFFSET + length.bytes() + length.get(MemorySegment.ofArray(start), LENGTH_OFFSET);
    if (version < 1 || version > 3 || end > start.length) {
      throw refusal(file, "has a damaged header, or one of an unknown version");
    }
    return text.substring(0, (int) end);
  }

  private static String field(Path file, String header, Pattern pattern) {
    Matcher matcher = pattern.matcher(header);
    if (!matcher.find()) {
      throw refusal(file, "is not a plain array of numbers");
    }
    return matcher.group(1);
  }

  private static ElementType type(Path file, String descr) {
    // NumPy gives one byte no order, but other writers do.
    String wanted = descr.replaceFirst("^[<>](?=.1$)", "|").replace("|b1", "|u1");
    for (ElementType type : ElementType.values()) {
      if (type != ElementType.BF16 && descr(type).equals(wanted)) {
        return type;
      }
    }
    throw refusal(file, "holds '" + descr + "', not little-endian integers or floats");
  }

  private static String descr(ElementType type) {
    return (type.bytes() == 1 ? "|" : "<") + type.toString().charAt(0) + type.bytes();
  }

  private static UsageException refusal(Path file, String why) {
    return new UsageException("'" + file + "' " + why);
  }
}
