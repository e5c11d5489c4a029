package dev.heddle.cli.run;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.UsageException;
import dev.heddle.run.Buffer;
import dev.heddle.run.ElementType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;

/**
 * What a buffer of the command line starts with.
 *
 * @param shape the length of each dimension, the fastest last
 * @param filler writes the elements to a buffer of exactly their size
 */
record Contents(ElementType type, List<Long> shape, Consumer<Buffer> filler) {
  private static final List<String> KINDS =
      List.of("zeros", "iota", "random", "values", "npy", "raw");

  /** Whether the word is meant as a buffer. */
  static boolean describes(String word) {
    return KINDS.contains(word.split(":", 2)[0]);
  }

  static Contents parse(String word) {
    if (word.startsWith("npy:")) {
      return Npy.read(Arguments.path(word.substring("npy:".length())));
    }
    String[] parts = word.split(":", 3);
    if (parts.length < 3 || !describes(word)) {
      throw new UsageException(
          "a buffer is written like zeros:f32:1024 or npy:FILE; see heddle run --help");
    }
    ElementType type = type(parts[1]);
    return switch (parts[0]) {
      case "zeros" -> new Contents(type, shape(parts[2]), Contents::clear);
      case "iota" ->
          generated(type, shape(parts[2]), i -> type.isFloat() ? type.fromDouble((double) i) : i);
      case "random" -> random(type, parts[2].split(":", 2));
      case "values" -> values(type, parts[2].split(",", -1));
      default -> RawFile.read(Arguments.path(parts[2]), type);
    };
  }

  static ElementType type(String name) {
    return ElementType.named(name)
        .orElseThrow(() ->
            new UsageException(
                "'" + name + "' is none of the types " + List.of(ElementType.values())));
  }

  long count() {
    try {
      return shape.stream().reduce(1L, Math::multiplyExact);
    } catch (ArithmeticException _) {
      throw new UsageException("a buffer of shape " + shape + " is too large");
    }
  }

  private static List<Long> shape(String text) {
    return Arrays.stream(text.split("x", -1)).map(Contents::length).toList();
  }

  private static long length(String text) {
    long length = ElementType.I64.parse(text);
    if (length < 0) {
      throw new UsageException("a buffer cannot have " + text + " elements");
    }
    return length;
  }

  /** Floats are uniform from 0 to 1, and integers over their whole range. */
  private static Contents random(ElementType type, String[] shapeAndSeed) {
    var random =
        new SplittableRandom(shapeAndSeed.length > 1 ? ElementType.I64.parse(shapeAndSeed[1]) : 0);
    return generated(
        type,
        shape(shapeAndSeed[0]),
        _ -> type.isFloat() ? type.fromDouble(random.nextDouble()) : random.nextLong());
  }

  private static Contents values(ElementType type, String[] numbers) {
    long[] bits = Arrays.stream(numbers).mapToLong(type::parse).toArray();
    return generated(type, List.of((long) bits.length), i -> bits[(int) i]);
  }

  private static Contents generated(ElementType type, List<Long> shape, LongUnaryOperator bitsAt) {
    return new Contents(type, shape, buffer -> fill(buffer, bitsAt));
  }

  private static void clear(Buffer buffer) {
    MemorySegment zeros = MemorySegment.ofArray(new byte[Pieces.LENGTH * buffer.type().bytes()]);
    Pieces.forEach(buffer, (piece, _) -> piece.write(zeros.asSlice(0, piece.byteSize())));
  }

  private static void fill(Buffer buffer, LongUnaryOperator bitsAt) {
    ElementType type = buffer.type();
    Pieces.forEach(
        buffer,
        (piece, first) -> {
          MemorySegment bytes = MemorySegment.ofArray(new byte[(int) piece.byteSize()]);
          for (long i = 0; i < piece.count(); i++) {
            type.set(bytes, i * type.bytes(), bitsAt.applyAsLong(first + i));
          }
          piece.write(bytes);
        });
  }
}
