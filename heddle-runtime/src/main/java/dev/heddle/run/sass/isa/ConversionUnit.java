package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.isa.ConvertOps;
import dev.heddle.run.sim.isa.FloatForm;
import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.number.Arithmetic;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.number.Rounding;
import dev.heddle.run.sim.ptx.Type;
import java.util.function.LongUnaryOperator;

/** Conversions. The result's type comes before the operand's, and 32 bits go without saying. */
final class ConversionUnit {
  private static final String[] INTEGERS = {"S8", "U8", "S16", "U16", "S32", "U32", "S64", "U64"};

  private ConversionUnit() {}

  static Type integerType(String modifier) {
    return modifier.isEmpty() ? Type.S32 : Type.valueOf(modifier);
  }

  static void integerToReal(Decoder d) {
    Type to = realType(d);
    Type from = integerType(d.mnemonic().either(INTEGERS));
    Arithmetic arithmetic = new Arithmetic(FloatForm.formatOf(to), d.mnemonic().rounding());
    convert(d, to, from, a -> arithmetic.fromInteger(from.extend(a), from.isSigned()));
  }

  /** A NaN becomes the top bit alone, or with {@code .NTZ} zero. */
  static void realToInteger(Decoder d) {
    Type to = integerType(d.mnemonic().either(INTEGERS));
    Type from = realType(d);
    FloatForm operand = form(from, d.mnemonic().has("FTZ"));
    Rounding mode = d.mnemonic().rounding();
    long ofNan = d.mnemonic().has("NTZ") ? 0 : to.extend(1L << (to.bits() - 1));
    convert(
        d,
        to,
        from,
        a -> {
          double value = operand.read(a);
          return Double.isNaN(value) ? ofNan : ConvertOps.toInteger(mode.toIntegral(value), to);
        });
  }

  static void realToReal(Decoder d) {
    Type to = realType(d);
    Type from = realType(d);
    boolean flushes = d.mnemonic().has("FTZ");
    FloatForm result = form(to, flushes);
    FloatForm operand = form(from, flushes);
    Rounding mode = d.mnemonic().rounding();
    convert(d, to, from, a -> result.write(result.format().round(operand.read(a), 0, mode)));
  }

  static void round(Decoder d) {
    Type type = realType(d);
    FloatForm form = form(type, d.mnemonic().has("FTZ"));
    Rounding mode = d.mnemonic().rounding();
    convert(d, type, type, a -> form.format().round(mode.toIntegral(form.read(a))));
  }

  /** {@code F2FP.PACK_AB d, high, low} narrows two floats, and {@code .MERGE_C d, low, RZ} one. */
  static void packReals(Decoder d) {
    Arguments in = d.operands();
    FloatForm form = FloatUnit.form(d, d.mnemonic().has("BF16") ? Format.BFLOAT : Format.HALF);
    Rounding mode = d.mnemonic().rounding();
    boolean merges = d.mnemonic().oneOf("PACK_AB", "MERGE_C").equals("MERGE_C");
    Token target = in.next();
    int a = in.real(Format.SINGLE);
    int b = in.real(Format.SINGLE);
    if (merges && !d.steps().isZero(b)) {
      throw new Unsupported("merge with a register");
    }
    LongUnaryOperator narrow =
        bits -> form.write(form.format().round(Format.SINGLE.value(bits), 0, mode));
    in.set(
        target,
        d.steps()
            .map(
                merges ? b : a,
                merges ? a : b,
                (high, low) -> (narrow.applyAsLong(high) << Short.SIZE) | narrow.applyAsLong(low)));
  }

  static void saturate(Decoder d) {
    Type to = integerType(d.mnemonic().oneOf("S8", "U8", "S16", "U16"));
    d.mnemonic().oneOf("S32");
    d.mnemonic().oneOf("SAT");
    convert(d, to, Type.S32, a -> ConvertOps.saturate(a, Type.S32, to.bits(), to.isSigned()));
  }

  /** {@code I2IP d, a, b, c} saturates a and b, and shifts them into c from below. */
  static void packIntegers(Decoder d) {
    Arguments in = d.operands();
    String narrow = d.mnemonic().oneOf("S16", "U16", "S8", "U8", "S4", "U4", "S2", "U2");
    d.mnemonic().oneOf("S32");
    d.mnemonic().oneOf("SAT");
    Lanewise.Ternary pack =
        ConvertOps.saturatedPair(Integer.parseInt(narrow.substring(1)), narrow.startsWith("S"));
    // The suffix of c only says how many of its bits are kept.
    in.set(
        in.next(), d.steps().map(in.word(), in.word(), in.word(in.next().withoutSuffix()), pack));
  }

  private static void convert(Decoder d, Type to, Type from, LongUnaryOperator function) {
    Arguments in = d.operands();
    in.set(in.next(), d.steps().map(in.part(from.bits(), from.isFloat()), function), to.bits());
  }

  private static Type realType(Decoder d) {
    String modifier = d.mnemonic().either("F16", "BF16", "F32", "F64");
    return modifier.isEmpty() ? Type.F32 : Type.valueOf(modifier);
  }

  /** {@code .FTZ} is only about the side that is a float. */
  private static FloatForm form(Type type, boolean flushes) {
    return new FloatForm(
        FloatForm.formatOf(type), flushes && type == Type.F32, FloatForm.Clamp.NONE);
  }
}
