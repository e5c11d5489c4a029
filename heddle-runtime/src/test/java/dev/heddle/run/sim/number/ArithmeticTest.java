package dev.heddle.run.sim.number;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds the rounding of every format and mode against exact decimal arithmetic. */
final class ArithmeticTest {
  enum Tested {
    HALF,
    BFLOAT,
    SINGLE,
    DOUBLE
  }

  @Property(seed = "1", tries = 2000)
  void resultsAreCorrectlyRounded(@ForAll Tested tested, @ForAll Rounding mode, @ForAll long seed) {
    Format format = Format.valueOf(tested.name());
    Arithmetic arithmetic =
        new Arithmetic(format, mode == Rounding.NEAREST_AWAY ? Rounding.NEAREST_EVEN : mode);
    SplittableRandom random = new SplittableRandom(seed);
    double a = sample(format, random);
    double b = sample(format, random);
    double c = sample(format, random);
    BigDecimal x = new BigDecimal(a);
    BigDecimal y = new BigDecimal(b);
    MathContext ample = new MathContext(800);
    check(arithmetic, x.add(y), arithmetic.add(a, b));
    check(arithmetic, x.multiply(y), arithmetic.multiply(a, b));
    check(arithmetic, x.multiply(y).add(new BigDecimal(c)), arithmetic.fusedMultiplyAdd(a, b, c));
    check(arithmetic, x.divide(y, ample), arithmetic.divide(a, b));
    check(arithmetic, x.abs().sqrt(ample), arithmetic.squareRoot(Math.abs(a)));
    long integer = random.nextLong() >> random.nextInt(Long.SIZE);
    check(arithmetic, new BigDecimal(integer), arithmetic.fromInteger(integer, true));
  }

  @Test
  void everyHalfHasTheValueThatJavaGivesIt() {
    for (int bits = 0; bits <= 0xffff; bits++) {
      assertEquals(Float.float16ToFloat((short) bits), Format.HALF.value(bits));
    }
  }

  /** Returns a finite number that is not zero: any, one near 1, or a subnormal one. */
  private static double sample(Format format, SplittableRandom random) {
    long bits =
        switch (random.nextInt(4)) {
          case 0 -> random.nextLong();
          case 1 -> random.nextLong(64);
          default -> format.round(random.nextDouble(-4, 4));
        };
    double value = format.value(bits);
    return Double.isFinite(value) && value != 0 ? value : 1;
  }

  private static void check(Arithmetic arithmetic, BigDecimal exact, long result) {
    Format format = arithmetic.format();
    BigDecimal magnitude = exact.abs();
    long infinity = format.round(Double.POSITIVE_INFINITY);
    long below = 0;
    for (long step = Long.highestOneBit(infinity); step > 0; step >>= 1) {
      boolean fits =
          below + step < infinity && valueOf(format, below + step).compareTo(magnitude) <= 0;
      below += fits ? step : 0;
    }
    BigDecimal excess = magnitude.subtract(valueOf(format, below));
    long next = Math.min(below + 1, infinity - 1);
    BigDecimal gap = valueOf(format, next).subtract(valueOf(format, next - 1));
    int half = excess.add(excess).compareTo(gap);
    boolean up =
        arithmetic.mode() == Rounding.NEAREST_EVEN
            ? half > 0 || (half == 0 && below % 2 == 1)
            : excess.signum() > 0 && !arithmetic.mode().truncates(exact.signum() < 0);
    assertEquals(up ? below + 1 : below, result & ~format.signBit(), exact.toString());
    assertTrue(exact.signum() == 0 || (exact.signum() < 0) == ((result & format.signBit()) != 0));
  }

  private static BigDecimal valueOf(Format format, long bits) {
    return new BigDecimal(format.value(bits));
  }
}
