package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.number.Arithmetic;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.number.Rounding;
import dev.heddle.run.sim.ptx.Type;
import java.util.function.LongUnaryOperator;

/** {@code cvt}: conversions between integers and floating-point numbers of every width. */
public final class ConvertOps {
  /** A {@code tf32} stands in the high bits of its register. */
  static final int TENSOR_SHIFT = 13;

  private ConvertOps() {}

  static boolean decode(Decoding d) {
    if (!d.opcode().equals("cvt")) {
      return false;
    }
    if (d.has("ue8m0x2")) {
      return ScaleConversions.decode(d);
    }
    if (d.has("rs")) {
      return d.refuse();
    }
    if (d.has("pack")) {
      return packSaturated(d);
    }
    Type to = d.type(8, 64);
    Type from = d.type(8, 64);
    LongUnaryOperator element = elementConversion(d, to, from);
    int target = d.operands().target(d.operand(0), to, true);
    int source = d.operands().source(d.operand(1), from, true);
    if (to.elements() == 1) {
      return d.emit(Lanewise.unary(target, source, element));
    }
    // Of two operands, the first makes the high half.
    boolean packed = from.elements() > 1;
    int low = packed ? source : d.source(2, from);
    int highShift = packed ? from.elementBits() : 0;
    return d.emit(
        Lanewise.binary(
            target,
            source,
            low,
            (a, b) ->
                (element.applyAsLong(a >>> highShift) << to.elementBits())
                    | element.applyAsLong(b)));
  }

  private static LongUnaryOperator elementConversion(Decoding d, Type to, Type from) {
    if (!to.isFloat() && !from.isFloat()) {
      return d.has("sat")
          ? a -> saturate(a, from, to.bits(), to.isSigned())
          : a -> to.extend(from.extend(a));
    }
    boolean flushes = d.has("ftz");
    FloatForm.Clamp clamp = FloatForm.takeClamp(d);
    if (!from.isFloat()) {
      FloatForm result = formOf(to, flushes, clamp);
      Arithmetic arithmetic = new Arithmetic(result.format(), FloatForm.takeRounding(d));
      return a -> result.write(arithmetic.fromInteger(from.extend(a), from.isSigned()));
    }
    // A GPU's conversion to half precision cannot flush, which shows under .rp and .rm.
    FloatForm operand = formOf(from, flushes && to != Type.F16, FloatForm.Clamp.NONE);
    if (!to.isFloat()) {
      Rounding mode = FloatForm.roundingNamed(d.oneOf("rni", "rzi", "rmi", "rpi"));
      // PTX gives a NaN the top bit where either side has 64 bits, and otherwise zero.
      long ofNan =
          from == Type.F64 || to.bits() == Long.SIZE ? to.extend(1L << (to.bits() - 1)) : 0;
      return a -> {
        double value = operand.read(a);
        return Double.isNaN(value) ? ofNan : toInteger(mode.toIntegral(value), to);
      };
    }
    return floatToFloat(d, operand, formOf(to, flushes, clamp));
  }

  private static LongUnaryOperator floatToFloat(Decoding d, FloatForm operand, FloatForm result) {
    Format format = result.format();
    String integral = d.either("rni", "rzi", "rmi", "rpi");
    if (!integral.isEmpty()) {
      Rounding mode = FloatForm.roundingNamed(integral);
      return a -> result.write(format.round(mode.toIntegral(operand.read(a))));
    }
    Rounding mode = FloatForm.takeRounding(d);
    boolean finite = d.has("satfinite");
    int shift = format == Format.TENSOR ? TENSOR_SHIFT : 0;
    return a -> {
      long bits = format.round(operand.read(a), 0, mode);
      return result.write(finite ? format.finite(bits) : bits) << shift;
    };
  }

  /** In a conversion, {@code .ftz} is only about the side that is {@code .f32}. */
  private static FloatForm formOf(Type type, boolean flushes, FloatForm.Clamp clamp) {
    return new FloatForm(FloatForm.formatOf(type), flushes && type == Type.F32, clamp);
  }

  /** Clamps a whole number to the range of a type. */
  public static long toInteger(double whole, Type to) {
    if (to.bits() == Long.SIZE && !to.isSigned() && whole >= 0x1p63) {
      return (long) (whole - 0x1p63) | Long.MIN_VALUE;
    }
    return saturate((long) whole, Type.S64, to.bits(), to.isSigned());
  }

  /** Clamps an integer to the range of a width. */
  public static long saturate(long bits, Type from, int width, boolean signed) {
    long value = from.extend(bits);
    long most = Lanewise.mask(signed ? width - 1 : width);
    if (value < 0 && from.isSigned()) {
      return signed ? Math.max(value, ~most) : 0;
    }
    return Long.compareUnsigned(value, most) > 0 ? most : value;
  }

  private static boolean packSaturated(Decoding d) {
    d.oneOf("sat");
    String narrow = d.oneOf("u16", "s16", "u8", "s8", "u4", "s4", "u2", "s2");
    int bits = Integer.parseInt(narrow.substring(1));
    Type from = d.type(32, 32);
    int rest = bits < 16 ? d.source(3, d.type(32, 32)) : d.slots().constant(0);
    Lanewise.Ternary pack = saturatedPair(bits, narrow.startsWith("s"));
    return d.emit(
        Lanewise.ternary(d.target(0, Type.B32), d.source(1, from), d.source(2, from), rest, pack));
  }

  /** Returns what clamps two integers to so many bits, and shifts them into a third from below. */
  public static Lanewise.Ternary saturatedPair(int bits, boolean signed) {
    long mask = Lanewise.mask(bits);
    return (a, b, c) ->
        (c << (2 * bits))
            | ((saturate(a, Type.S32, bits, signed) & mask) << bits)
            | (saturate(b, Type.S32, bits, signed) & mask);
  }
}
