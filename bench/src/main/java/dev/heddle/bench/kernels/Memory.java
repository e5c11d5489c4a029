package dev.heddle.bench.kernels;

import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.ElementType;
import dev.heddle.run.Kernel;
import dev.heddle.run.Parameter;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The buffers of one scenario on one compiler's side, made as its arguments ask for them. */
final class Memory implements AutoCloseable {
  private static final Pattern BUFFER =
      Pattern.compile(
          "(?<scratch>\\?)?(?:(?<name>\\w+)=)?(?<type>\\w+)\\[(?<count>\\d+)](?::(?<values>.+))?");
  private static final Pattern FIELDS =
      Pattern.compile("(?<type>\\w+):(?<values>[^*]+)(?:\\*(?<count>\\d+))?");

  private final Device device;
  private final Values values = new Values();
  private final Map<String, Buffer> named = new HashMap<>();
  private final List<Buffer> compared = new ArrayList<>();

  Memory(Device device) {
    this.device = device;
  }

  Object[] arguments(Kernel kernel, List<String> description) {
    Iterator<String> words = description.iterator();
    List<Object> arguments = new ArrayList<>();
    for (Parameter parameter : kernel.parameters()) {
      if (words.hasNext()) {
        arguments.add(argument(words, parameter));
      }
    }
    if (words.hasNext()) {
      throw new Failure("too many arguments for " + kernel);
    }
    return arguments.toArray();
  }

  /** What the buffers hold now, but for scratch buffers. */
  List<Snapshot> snapshots() {
    return compared.stream().map(Snapshot::new).toList();
  }

  @Override
  public void close() {
    named.values().forEach(Buffer::close);
  }

  private Object argument(Iterator<String> words, Parameter parameter) {
    String word = words.next();
    if (word.equals("{")) {
      return struct(words, parameter.bytes());
    }
    if (isPointer(word)) {
      return pointer(word);
    }
    // llc's parameter types do not tell floats from integers, so the number's spelling does.
    String type = (word.contains(".") ? "f" : "i") + Byte.SIZE * parameter.bytes();
    long bits = word.equals("0") ? 0 : type(type).parse(word);
    if (parameter.array()) {
      return Arrays.copyOf(bytesOf(bits), parameter.bytes());
    }
    return switch (type) {
      case "i8" -> Byte.valueOf((byte) bits);
      case "i16", "f16" -> Short.valueOf((short) bits);
      case "i32" -> Integer.valueOf((int) bits);
      case "f32" -> Float.valueOf(Float.intBitsToFloat((int) bits));
      case "f64" -> Double.valueOf(Double.longBitsToDouble(bits));
      default -> Long.valueOf(bits);
    };
  }

  /** Lays the fields out as C does, and leaves the rest of the struct zero. */
  private byte[] struct(Iterator<String> words, int bytes) {
    byte[] contents = new byte[bytes];
    ByteBuffer struct = ByteBuffer.wrap(contents);
    for (String word = words.next(); !word.equals("}"); word = words.next()) {
      if (isPointer(word)) {
        append(struct, Long.BYTES, bytesOf(pointer(word).address()));
      } else {
        Matcher fields = match(FIELDS, word);
        ElementType type = type(fields.group("type"));
        int count = Integer.parseInt(Objects.requireNonNullElse(fields.group("count"), "1"));
        append(struct, type.bytes(), values.make(type, count, fields.group("values")));
      }
    }
    return contents;
  }

  private static void append(ByteBuffer struct, int alignment, byte[] field) {
    int start = Math.ceilDiv(struct.position(), alignment) * alignment;
    if (start + field.length > struct.capacity()) {
      throw new Failure("too many fields for a struct of " + struct.capacity() + " bytes");
    }
    struct.position(start).put(field);
  }

  private static boolean isPointer(String word) {
    return word.startsWith("@") || word.contains("[");
  }

  private Buffer pointer(String word) {
    if (!word.startsWith("@")) {
      return allocate(match(BUFFER, word));
    }
    Buffer buffer = named.get(word.substring(1));
    if (buffer == null) {
      throw new Failure(word + " names no earlier buffer");
    }
    return buffer;
  }

  private Buffer allocate(Matcher description) {
    String name = Objects.requireNonNullElse(description.group("name"), "buffer" + named.size());
    ElementType type = type(description.group("type"));
    int count = Integer.parseInt(description.group("count"));
    String contents = Objects.requireNonNullElse(description.group("values"), "0");
    Buffer buffer =
        device.upload(name, type, MemorySegment.ofArray(values.make(type, count, contents)));
    named.put(name, buffer);
    if (description.group("scratch") == null) {
      compared.add(buffer);
    }
    return buffer;
  }

  private static byte[] bytesOf(long bits) {
    return ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(bits).array();
  }

  private static Matcher match(Pattern pattern, String word) {
    Matcher matcher = pattern.matcher(word);
    if (!matcher.matches()) {
      throw new Failure("cannot read the argument '" + word + "'");
    }
    return matcher;
  }

  private static ElementType type(String name) {
    return ElementType.named(name).orElseThrow(() -> new Failure("there is no type " + name));
  }
}
