package dev.heddle.run.sim.number;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

final class ElementaryTest {
  @Test
  void roundsAsStrictMathDoes() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 20_000; i++) {
      check(Float.intBitsToFloat(random.nextInt()));
      check((float) random.nextDouble(-160, 130));
    }
    for (int eighths = -1300; eighths < 1100; eighths++) {
      check(eighths / 8.0);
    }
    check(Double.NEGATIVE_INFINITY);
    check(Double.POSITIVE_INFINITY);
  }

  private static void check(double x) {
    check(x, StrictMath.pow(2, x), Elementary.exp2(x));
    check(x, StrictMath.log(x) / StrictMath.log(2), Elementary.log2(x));
    check(x, StrictMath.sin(x), Elementary.sin(x));
    check(x, StrictMath.cos(x), Elementary.cos(x));
    check(x, StrictMath.tanh(x), Elementary.tanh(x));
  }

  private static void check(double x, double expected, double actual) {
    for (Format format : new Format[] {Format.SINGLE, Format.HALF, Format.BFLOAT}) {
      assertEquals(
          format.round(expected, 0, Rounding.NEAREST_EVEN), format.round(actual), () -> "of " + x);
    }
  }
}
