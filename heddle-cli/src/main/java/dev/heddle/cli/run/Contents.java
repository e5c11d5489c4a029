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
import java.util.function.DoubleSupplier;
import java.util.function.LongUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * What a buffer of the command line starts with.
 *
 * @param shape the length of each dimension, the fastest last
 * @param filler writes the elements to a buffer of exactly their size
 */
record Contents(ElementType type, List<Long> shape, Consumer<Buffer> filler) {
  private static final List<String> KINDS =
      List.of("zeros", "iota", "random", "uniform", "rising", "values", "repeat", "npy", "raw");

  /** Whether the word is meant as a buffer. */
  static boolean describes(String word) {
    return KINDS.contains(word.split(":", 2)[0]);
  }

  /** Whether the word ends in a list of numbers, which has commas of its own. */
  static boolean endsInList(String word) {
    return word.contains("values:") || word.contains("repeat:");
  }

  /** Reads a buffer's description. Buffers of another {@code rank} draw other numbers. */
  static Contents parse(String word, int rank) {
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
      case "uniform" -> uniform(type, parts[2].split(":", 2), new SplittableRandom(rank));
      case "rising" -> rising(type, withNumbers(parts[2]), new SplittableRandom(rank));
      case "repeat" -> repeat(type, withNumbers(parts[2]));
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

  private static Contents uniform(
      ElementType type, String[] shapeAndRange, SplittableRandom random) {
    List<Long> shape = shape(shapeAndRange[0]);
    if (shapeAndRange.length == 1) {
      return generated(type, shape, _ -> random.nextLong());
    }
    DoubleSupplier numbers = draws(type, shapeAndRange[1], random);
    return generated(type, shape, _ -> type.fromDouble(numbers.getAsDouble()));
  }

  private static Contents rising(
      ElementType type, String[] shapeAndRange, SplittableRandom random) {
    DoubleSupplier steps = draws(type, shapeAndRange[1], random);
    var sums = DoubleStream.iterate(0, sum -> sum + steps.getAsDouble()).iterator();
    return generated(type, shape(shapeAndRange[0]), _ -> type.fromDouble(sums.nextDouble()));
  }

  private static DoubleSupplier draws(ElementType type, String range, SplittableRandom random) {
    double[] bounds =
        Arrays.stream(range.split("\\.\\.", 2))
            .mapToDouble(bound -> ElementType.F64.toDouble(ElementType.F64.parse(bound)))
            .toArray();
    if (bounds.length < 2 || !(bounds[0] < bounds[1]) || Double.isInfinite(bounds[1] - bounds[0])) {
      throw new UsageException("a range is written LOW..HIGH, as in -1..1, not '" + range + "'");
    }
    DoubleSupplier numbers = () -> random.nextDouble(bounds[0], bounds[1]);
    return type.isFloat() ? numbers : () -> Math.floor(numbers.getAsDouble());
  }

  private static Contents values(ElementType type, String[] numbers) {
    return cycle(type, List.of((long) numbers.length), numbers);
  }

  private static Contents repeat(ElementType type, String[] shapeAndList) {
    return cycle(type, shape(shapeAndList[0]), shapeAndList[1].split(",", -1));
  }

  private static Contents cycle(ElementType type, List<Long> shape, String[] numbers) {
    long[] bits = Arrays.stream(numbers).mapToLong(type::parse).toArray();
    return generated(type, shape, i -> bits[(int) (i % bits.length)]);
  }

  private static String[] withNumbers(String text) {
    String[] shapeAndNumbers = text.split(":", 2);
    if (shapeAndNumbers.length < 2) {
      throw new UsageException("numbers must follow the shape " + text + "; see heddle run --help");
    }
    return shapeAndNumbers;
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
    MemorySegment bytes = MemorySegment.ofArray(new byte[Pieces.LENGTH * type.bytes()]);
    Pieces.forEach(
        buffer,
        (piece, first) -> {
          int count = (int) piece.count();
          for (int i = 0; i < count; i++) {
            type.set(bytes, (long) i * type.bytes(), bitsAt.applyAsLong(first + i));
          }
          piece.write(bytes.asSlice(0, piece.byteSize()));
        });
  }
}
