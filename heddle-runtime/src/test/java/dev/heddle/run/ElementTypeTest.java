package dev.heddle.run;

import static dev.heddle.run.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElementTypeTest {
  @Property(seed = "1")
  void parsingUndoesFormatting(@ForAll ElementType type, @ForAll long any) {
    long bits = any >>> (64 - 8 * type.bytes());
    Assume.that(!Double.isNaN(type.toDouble(bits)));
    assertEquals(bits, type.parse(type.format(bits)));
  }

  @ParameterizedTest
  @CsvSource({
    "I8, -128, 80",
    "I8, 0xff, ff",
    "U64, 18446744073709551615, ffffffffffffffff",
    "F32, -inf, ff800000",
    "BF16, nan, 7fc0",
    // Just over a tie, which rounding to float first would turn into the tie itself.
    "F16, 1.00048828125001, 3c01",
    "BF16, 1.00390625000001, 3f81",
    "BF16, 1.00390625, 3f80"
  })
  void parses(ElementType type, String text, String bits) {
    assertEquals(bits, Long.toHexString(type.parse(text)));
  }

  @ParameterizedTest
  @CsvSource({"I8, 128", "U8, -1", "U8, 0x100", "F16, 70000", "F32, 1e39", "I32, 1.5", "F64, x"})
  void refuses(ElementType type, String text) {
    assertRefused(IllegalArgumentException.class, text, () -> type.parse(text));
  }

  @ParameterizedTest
  @CsvSource({
    "F32, 100, 100.9, 0.01, 0, true",
    "F32, 100, 101.1, 0.01, 0, false",
    "F32, 0, 0.001, 0.01, 0, false",
    "F16, 0, 0.001, 0, 0.01, true",
    "F64, 0, -0.0, 0, 0, false",
    "F64, 0, -0.0, 0.01, 0, true",
    "F64, inf, 1e308, 1, 1, false",
    "F64, 1, nan, 1, 1, false",
    "I32, 100, 101, 1, 1, false"
  })
  void toleranceLoosensOnlyFiniteFloats(
      ElementType type, String was, String is, double relative, double absolute, boolean match) {
    var tolerance = new Tolerance(relative, absolute);
    assertEquals(match, tolerance.accepts(type, type.parse(was), type.parse(is)));
  }
}
