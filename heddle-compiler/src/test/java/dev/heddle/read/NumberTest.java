package dev.heddle.read;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.ir.Variable;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

/** Floats in text get the bits that Java gives them. */
class NumberTest {
  @Property(seed = "1", tries = 500)
  void aDecimalIsTheNearestDouble(
      @ForAll @LongRange(min = 0, max = 99_999_999_999_999_999L) long fraction,
      @ForAll @IntRange(min = -9, max = 9) int whole,
      @ForAll @IntRange(min = -40, max = 40) int exponent) {
    String decimal = String.format(Locale.ROOT, "%d.%de%+03d", whole, fraction, exponent);
    assertEquals(Double.doubleToRawLongBits(Double.parseDouble(decimal)), bits("double", decimal));
  }

  @Property(seed = "1", tries = 500)
  void aFloatSurvivesBeingWrittenAsADouble(@ForAll int bits) {
    float value = Float.intBitsToFloat(bits);
    assertEquals(Float.floatToIntBits(value), (int) bits("float", hexadecimal(value)));
  }

  @Property(seed = "1", tries = 500)
  void aHalfIsTheNearestOne(@ForAll @IntRange(min = 0x3200_0000, max = 0x4800_0000) int bits) {
    float value = Float.intBitsToFloat(bits);
    assertEquals(Float.floatToFloat16(value), (short) bits("half", hexadecimal(value)));
  }

  private static String hexadecimal(double value) {
    return "0x" + Long.toHexString(Double.doubleToLongBits(value));
  }

  private static long bits(String type, String literal) {
    Variable variable = (Variable) Modules.read("@g = global " + type + " " + literal).find("g");
    return variable.initializer().read(0, 8);
  }
}
