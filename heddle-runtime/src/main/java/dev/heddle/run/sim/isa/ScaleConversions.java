package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.tensor.Element;
import java.util.function.LongUnaryOperator;

/** {@code cvt} to and from {@code ue8m0x2}: pairs of the powers of two that scale blocks. */
final class ScaleConversions {
  private static final int NAN = 0xff;
  private static final int BIAS = 127;

  private ScaleConversions() {}

  static boolean decode(Decoding d) {
    return d.has("rn") ? widen(d) : narrow(d);
  }

  private static boolean widen(Decoding d) {
    d.oneOf("bf16x2");
    LongUnaryOperator half = scale -> Format.BFLOAT.round(Element.UE8M0.value((int) scale));
    return d.emit(
        Lanewise.unary(
            d.target(0, Type.B32),
            d.source(1, Type.B16),
            a -> half.applyAsLong(a) | (half.applyAsLong(a >>> Byte.SIZE) << Short.SIZE)));
  }

  private static boolean narrow(Decoding d) {
    boolean up = d.oneOf("rz", "rp").equals("rp");
    int largest = d.has("satfinite") ? NAN - 1 : NAN;
    boolean packed = d.oneOf("f32", "bf16x2").equals("bf16x2");
    int high = d.source(1, packed ? Type.B32 : Type.F32);
    int low = packed ? high : d.source(2, Type.F32);
    Element from = packed ? Element.BF16 : Element.F32;
    return d.emit(
        Lanewise.binary(
            d.target(0, Type.B16),
            high,
            low,
            (a, b) ->
                (encode(from.value((int) a >>> (Integer.SIZE - from.bits())), up, largest)
                        << Byte.SIZE)
                    | encode(from.value((int) b), up, largest)));
  }

  /** The format has no sign and no zero, so a magnitude below its least gives the least. */
  private static long encode(double value, boolean up, int largest) {
    int exponent = Math.getExponent(value);
    boolean above = up && Math.abs(value) > Math.scalb(1.0, exponent);
    return Double.isNaN(value) ? NAN : Math.clamp(exponent + BIAS + (above ? 1L : 0L), 0, largest);
  }
}
