package dev.heddle.cli.run;

import dev.heddle.cli.common.UsageException;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.ElementType;
import dev.heddle.run.PtxModule;
import dev.heddle.run.TensorMap;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a name on the command line stands for: a buffer, or else a variable of the module. */
public final class NamedMemory implements AutoCloseable {
  /** A buffer seen as an array, with the length of each dimension. */
  record Array(Buffer buffer, List<Long> shape) {
    Array(Buffer buffer) {
      this(buffer, List.of(buffer.count()));
    }

    Array as(ElementType type) {
      boolean sameShape = type.bytes() == buffer.type().bytes();
      return sameShape ? new Array(buffer.as(type), shape) : new Array(buffer.as(type));
    }
  }

  private final Device device;
  private final PtxModule module;
  private final Map<String, Array> arrays = new LinkedHashMap<>();

  private int described;

  public NamedMemory(Device device, PtxModule module) {
    this.device = device;
    this.module = module;
  }

  /** The buffers so far, in the order in which they were made. */
  public List<Buffer> buffers() {
    return arrays.values().stream().map(Array::buffer).toList();
  }

  @Override
  public void close() {
    buffers().forEach(Buffer::close);
  }

  /** The elements of a described buffer, for an array inside a struct. */
  byte[] bytes(Contents contents) {
    try (Buffer buffer = device.allocate("array", contents.type(), contents.count())) {
      contents.filler().accept(buffer);
      return buffer.toByteArray();
    }
  }

  Contents describe(String word) {
    return Contents.parse(word, described++);
  }

  Buffer allocate(String name, Contents contents) {
    if (arrays.containsKey(name) || module.variableNames().contains(name)) {
      throw new UsageException("the name '" + name + "' is taken; @" + name + " points to it");
    }
    Buffer buffer = device.allocate(name, contents.type(), contents.count());
    contents.filler().accept(buffer);
    arrays.put(name, new Array(buffer, contents.shape()));
    return buffer;
  }

  Buffer allocate(String name, byte[] bytes) {
    List<Long> shape = List.of((long) bytes.length);
    return allocate(
        name,
        new Contents(ElementType.U8, shape, buffer -> buffer.write(MemorySegment.ofArray(bytes))));
  }

  byte[] encode(TensorMap map) {
    return device.encode(map);
  }

  /** Carries out a {@code --set VARIABLE=BUFFER}, which may fill just the variable's start. */
  void set(String setting) {
    String[] parts = setting.split("=", 2);
    if (parts.length < 2) {
      throw new UsageException("option '--set' takes VARIABLE=BUFFER, not '" + setting + "'");
    }
    Buffer variable = module.variable(parts[0]).as(ElementType.U8);
    Contents contents = describe(parts[1]);
    ElementType type = contents.type();
    if (contents.count() > variable.byteSize() / type.bytes()) {
      throw new UsageException(
          "'" + setting + "' does not fit the variable's " + variable.byteSize() + " bytes");
    }
    contents.filler().accept(variable.slice(0, contents.count() * type.bytes()).as(type));
  }

  Array find(String name) {
    Array array = arrays.get(name);
    if (array != null) {
      return array;
    }
    if (!module.variableNames().contains(name)) {
      throw new UsageException(
          "no buffer or variable is called '" + name + "'; the buffers are " + arrays.keySet());
    }
    return new Array(module.variable(name));
  }
}
