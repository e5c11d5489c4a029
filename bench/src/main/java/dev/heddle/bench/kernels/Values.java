package dev.heddle.bench.kernels;

import dev.heddle.run.ElementType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Makes the elements that a launch table describes; every instance makes the same ones. */
final class Values {
  private final SplittableRandom random = new SplittableRandom(1);

  /**
   * Returns the bytes of {@code count} elements: any {@code bits}, uniform in {@code LOW..HIGH},
   * rising from 0 by steps in {@code +LOW..HIGH}, or the list {@code A,B,...} over and over.
   */
  byte[] make(ElementType type, int count, String description) {
    long[] elements = elements(type, description).limit(count).toArray();
    byte[] bytes = new byte[count * type.bytes()];
    MemorySegment memory = MemorySegment.ofArray(bytes);
    for (int i = 0; i < count; i++) {
      type.set(memory, (long) i * type.bytes(), elements[i]);
    }
    return bytes;
  }

  private LongStream elements(ElementType type, String description) {
    if (description.equals("bits")) {
      return random.longs();
    }
    String[] bounds = description.split("\\.\\.", 2);
    if (bounds.length == 1) {
      long[] list = Arrays.stream(description.split(",")).mapToLong(type::parse).toArray();
      return LongStream.iterate(0, i -> (i + 1) % list.length).map(i -> list[(int) i]);
    }
    double low = Double.parseDouble(bounds[0]);
    double high = Double.parseDouble(bounds[1]);
    DoubleStream numbers =
        description.startsWith("+")
            ? DoubleStream.iterate(0, last -> last + draw(type, low, high))
            : DoubleStream.generate(() -> draw(type, low, high));
    return numbers.mapToLong(type::fromDouble);
  }

  private double draw(ElementType type, double low, double high) {
    double number = random.nextDouble(low, high);
    return type.isFloat() ? number : Math.floor(number);
  }
}
