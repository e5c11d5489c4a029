package dev.heddle.run;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** A Java value as a kernel argument: its bytes, and which parameters may take them. */
record Argument(Kind kind, String description, MemorySegment value) {
  enum Kind {
    INTEGER,
    FLOAT,
    POINTER,
    BYTES
  }

  static Argument of(@Nullable Object value, Device device) {
    return switch (value) {
      case Buffer buffer -> {
        buffer.checkUsableOn(device);
        yield scalar(Kind.POINTER, "a buffer", ElementType.U64, buffer.address());
      }
      case Boolean b -> scalar(Kind.INTEGER, "a boolean", ElementType.U8, b ? 1 : 0);
      case Byte b -> number(ElementType.I8, b);
      case Short s -> number(ElementType.I16, s);
      case Integer i -> number(ElementType.I32, i);
      case Long l -> number(ElementType.I64, l);
      case Float f -> number(ElementType.F32, Float.floatToRawIntBits(f));
      case Double d -> number(ElementType.F64, Double.doubleToRawLongBits(d));
      case byte[] bytes -> struct(MemorySegment.ofArray(bytes));
      case MemorySegment bytes -> struct(bytes);
      case TensorMap map ->
          new Argument(Kind.BYTES, "a tensor map", MemorySegment.ofArray(device.encode(map)));
      case null -> throw new IllegalArgumentException("an argument is null; a null pointer is 0L");
      default ->
          throw new IllegalArgumentException(
              "a kernel takes buffers, numbers, tensor maps and a struct's bytes, not "
                  + value.getClass().getSimpleName());
    };
  }

  /** PTX's {@code b} types and arrays say nothing of their contents, so only the size counts. */
  boolean fits(Parameter parameter) {
    if (value.byteSize() != parameter.bytes()) {
      return false;
    }
    boolean isFloat = parameter.type().startsWith("f") && !parameter.array();
    boolean untyped =
        parameter.array() || (parameter.type().startsWith("b") && !parameter.pointer());
    return switch (kind) {
      case INTEGER -> !isFloat || parameter.bytes() == Short.BYTES;
      case FLOAT -> isFloat || untyped;
      case POINTER -> !isFloat;
      case BYTES -> parameter.array() || parameter.bytes() > Long.BYTES;
    };
  }

  byte[] bytes() {
    return value.toArray(ValueLayout.JAVA_BYTE);
  }

  private static Argument number(ElementType type, long bits) {
    return scalar(type.isFloat() ? Kind.FLOAT : Kind.INTEGER, "an " + type, type, bits);
  }

  private static Argument scalar(Kind kind, String description, ElementType type, long bits) {
    MemorySegment value = MemorySegment.ofArray(new byte[type.bytes()]);
    type.set(value, 0, bits);
    return new Argument(kind, description, value);
  }

  private static Argument struct(MemorySegment bytes) {
    return new Argument(Kind.BYTES, "a struct of " + bytes.byteSize() + " bytes", bytes);
  }
}
