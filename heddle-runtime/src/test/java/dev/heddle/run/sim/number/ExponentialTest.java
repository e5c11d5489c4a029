package dev.heddle.run.sim.number;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

final class ExponentialTest {
  @Test
  void roundsAsTheLibrarysPowerDoes() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 100_000; i++) {
      check(Float.intBitsToFloat(random.nextInt()));
      check((float) random.nextDouble(-160, 130));
    }
    for (int eighths = -1300; eighths < 1100; eighths++) {
      check(eighths / 8.0);
    }
    check(Double.NEGATIVE_INFINITY);
    check(Double.POSITIVE_INFINITY);
  }

  private static void check(double exponent) {
    for (Format format : new Format[] {Format.SINGLE, Format.HALF, Format.BFLOAT}) {
      assertEquals(
          format.round(StrictMath.pow(2, exponent)),
          format.round(Exponential.ofTwo(exponent)),
          () -> "2 to the " + exponent);
    }
  }
}
