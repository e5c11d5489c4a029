package dev.heddle.cli.run;

import dev.heddle.cli.common.UsageException;
import dev.heddle.run.Buffer;
import dev.heddle.run.ElementType;
import dev.heddle.run.Kernel;
import dev.heddle.run.Parameter;
import dev.heddle.run.TensorMap;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the words after the module into a kernel's arguments. The launch checks that they fit. */
public final class KernelArguments {
  /** The most parameter bytes that any GPU takes. */
  private static final int MAX_BYTES = 32764;

  /** As a struct's last field: zeros up to the parameter's size. */
  private static final String REST = "...";

  private static final String TENSOR_MAP = "tensormap:";
  private static final int TENSOR_MAP_ALIGNMENT = 64;
  private static final Pattern TENSOR_MAP_PARTS =
      Pattern.compile(
          TENSOR_MAP
              + "(?<box>\\d{1,3}(x\\d{1,3}){0,4})(:swizzle(?<swizzle>32|64|128)|:(?<nan>nan)){0,2}"
              + ":(?<tensor>.+)");

  /** A number, or the address in a struct's field. */
  private record Scalar(ElementType type, long bits) {
    Object boxed() {
      return switch (type) {
        case I8, U8 -> Byte.valueOf((byte) bits);
        case I16, U16, F16, BF16 -> Short.valueOf((short) bits);
        case I32, U32 -> Integer.valueOf((int) bits);
        case I64, U64 -> Long.valueOf(bits);
        case F32 -> Float.valueOf(Float.intBitsToFloat((int) bits));
        case F64 -> Double.valueOf(Double.longBitsToDouble(bits));
      };
    }

    byte[] bytes() {
      byte[] bytes = new byte[type.bytes()];
      type.set(MemorySegment.ofArray(bytes), 0, bits);
      return bytes;
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Field(int alignment, byte[] bytes) {}

  private final NamedMemory memory;
  private int launches;

  public KernelArguments(NamedMemory memory) {
    this.memory = memory;
  }

  /** The arguments of the next launch. */
  public Object[] parse(Kernel kernel, List<String> words) {
    List<Parameter> parameters = kernel.parameters();
    if (words.size() != parameters.size()) {
      throw new UsageException(
          kernel + " needs " + parameters.size() + " argument(s), not " + words.size());
    }
    String prefix = ++launches == 1 ? "arg" : "launch" + launches + ".arg";
    Object[] arguments = new Object[words.size()];
    for (int i = 0; i < arguments.length; i++) {
      try {
        arguments[i] = argument(words.get(i), parameters.get(i), prefix + i);
      } catch (UsageException | IllegalArgumentException e) {
        throw new UsageException(
            "argument " + i + " of " + kernel + ", '" + words.get(i) + "': " + e.getMessage());
      }
    }
    return arguments;
  }

  private Object argument(String word, Parameter parameter, String name) {
    if (word.startsWith("struct:") || word.startsWith("packed:")) {
      String fields = word.substring(word.indexOf(':') + 1);
      return struct(fields(fields), word.startsWith("packed:"), parameter, name);
    }
    if (word.equals("0") && (parameter.array() || parameter.bytes() > Long.BYTES)) {
      return new byte[parameter.bytes()];
    }
    if (word.startsWith(TENSOR_MAP)) {
      byte[] map = tensorMap(word, name);
      return parameter.bytes() == Long.BYTES ? memory.allocate(name + ".map", map) : map;
    }
    if (isPointer(word)) {
      return pointer(word, name);
    }
    return (word.contains(":") ? typed(word) : untyped(word, parameter)).boxed();
  }

  /** Splits at commas, but for those between the numbers of a list. */
  private static List<String> fields(String text) {
    List<String> fields = new ArrayList<>();
    for (String piece : text.split(",", -1)) {
      boolean isNumber = !piece.contains(":") && !piece.startsWith("@") && !piece.equals(REST);
      boolean goesOn = isNumber && !fields.isEmpty() && Contents.endsInList(fields.getLast());
      fields.add(goesOn ? fields.removeLast() + "," + piece : piece);
    }
    return fields;
  }

  /** Lays the fields out as C does. */
  private byte[] struct(List<String> fields, boolean packed, Parameter parameter, String name) {
    var struct = new ByteArrayOutputStream();
    int widest = 1;
    boolean open = fields.getLast().equals(REST);
    for (int i = 0; i < fields.size() - (open ? 1 : 0); i++) {
      Field field = field(fields.get(i), name + "." + i);
      int alignment = packed ? 1 : field.alignment;
      widest = Math.max(widest, alignment);
      align(struct, alignment);
      struct.writeBytes(field.bytes);
    }
    align(struct, widest);
    return Arrays.copyOf(
        struct.toByteArray(), Math.max(struct.size(), open ? parameter.bytes() : 0));
  }

  private Field field(String word, String name) {
    if (word.startsWith("pad:")) {
      return new Field(1, new byte[fitting(ElementType.U32.parse(word.substring(4)), 1)]);
    }
    if (word.startsWith(TENSOR_MAP)) {
      return new Field(TENSOR_MAP_ALIGNMENT, tensorMap(word, name));
    }
    if (word.startsWith("array:")) {
      Contents elements = memory.describe(word.substring("array:".length()));
      fitting(elements.count(), elements.type().bytes());
      return new Field(elements.type().bytes(), memory.bytes(elements));
    }
    Scalar scalar =
        isPointer(word) ? new Scalar(ElementType.U64, pointer(word, name).address()) : typed(word);
    return new Field(scalar.type().bytes(), scalar.bytes());
  }

  private static void align(ByteArrayOutputStream struct, int alignment) {
    struct.writeBytes(new byte[Math.floorMod(-struct.size(), alignment)]);
  }

  private static int fitting(long count, int bytesEach) {
    if (count > MAX_BYTES / bytesEach) {
      throw new UsageException("no kernel takes more than " + MAX_BYTES + " bytes");
    }
    return (int) count;
  }

  /** Reads {@code tensormap:BOX[:OPTION]...:POINTER}. The tensor is the whole buffer. */
  private byte[] tensorMap(String word, String name) {
    Matcher parts = TENSOR_MAP_PARTS.matcher(word);
    if (!parts.matches() || !isPointer(parts.group("tensor"))) {
      throw new UsageException("write a tensor map as in tensormap:8x32:swizzle64:iota:f16:64x64");
    }
    String tensor = parts.group("tensor");
    NamedMemory.Array array =
        memory.find(tensor.startsWith("@") ? tensor.substring(1) : pointer(tensor, name).name());
    long[] shape = array.shape().stream().mapToLong(Long::longValue).toArray();
    int[] box = Stream.of(parts.group("box").split("x")).mapToInt(Integer::parseInt).toArray();
    TensorMap map = TensorMap.of(array.buffer(), shape, box);
    if (parts.group("swizzle") != null) {
      map = map.withSwizzle(TensorMap.Swizzle.valueOf("BYTES_" + parts.group("swizzle")));
    }
    return memory.encode(parts.group("nan") == null ? map : map.withNanFill());
  }

  private static boolean isPointer(String word) {
    return word.startsWith("@") || word.contains("=") || Contents.describes(word);
  }

  private Buffer pointer(String word, String defaultName) {
    if (word.startsWith("@")) {
      return reference(word.substring(1).split("\\+", 2));
    }
    String[] named = word.split("=", 2);
    if (named[0].contains(":") || named.length < 2) { // A file's name may have an equals sign.
      return memory.allocate(defaultName, memory.describe(word));
    }
    return memory.allocate(named[0], memory.describe(named[1]));
  }

  private Buffer reference(String[] nameAndOffset) {
    Buffer bytes = memory.find(nameAndOffset[0]).buffer().as(ElementType.U8);
    long offset = nameAndOffset.length < 2 ? 0 : ElementType.I64.parse(nameAndOffset[1]);
    if (offset < 0 || offset > bytes.byteSize()) {
      throw new UsageException(bytes.name() + " has " + bytes.byteSize() + " bytes");
    }
    return bytes.slice(offset, bytes.byteSize() - offset);
  }

  private static Scalar typed(String word) {
    String[] parts = word.split(":", 2);
    if (parts.length < 2) {
      throw new UsageException("the field '" + word + "' needs a type, as in i32:" + word);
    }
    ElementType type = Contents.type(parts[0]);
    return new Scalar(type, type.parse(parts[1]));
  }

  /** PTX declares signed integers as unsigned too, so the number's own sign picks the type. */
  private static Scalar untyped(String word, Parameter parameter) {
    if (parameter.pointer() && !word.equals("0")) {
      throw new UsageException("a pointer takes a buffer, such as zeros:f32:1024, or 0 for null");
    }
    String declared = parameter.type();
    if (parameter.array() || parameter.bytes() > Long.BYTES) {
      throw new UsageException("give the type, as in f16:1.5 or struct:i32:1,f32:2");
    }
    if (declared.startsWith("b") && !word.equals("0")) {
      throw new UsageException(
          "the PTX does not say what type it has; give one, as in i32:" + word);
    }
    String sign = word.startsWith("-") ? "i" : "u";
    ElementType type =
        Contents.type(declared.startsWith("f") ? declared : sign + 8 * parameter.bytes());
    return new Scalar(type, type.parse(word));
  }
}
