package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.isa.FloatForm;
import dev.heddle.run.sim.isa.FloatOps;
import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.number.Arithmetic;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.number.Rounding;
import java.util.function.DoubleUnaryOperator;

/** Arithmetic on floats and, where the opcode starts with D, on doubles. */
final class FloatUnit {
  private static final double LN_2 = 0.6931471805599453;

  private FloatUnit() {}

  /** Takes {@code .FTZ} and {@code .SAT}. */
  static FloatForm form(Decoder d) {
    return form(d, d.mnemonic().opcode().startsWith("D") ? Format.DOUBLE : Format.SINGLE);
  }

  static FloatForm form(Decoder d, Format format) {
    FloatForm.Clamp clamp =
        switch (d.mnemonic().either("SAT", "RELU")) {
          case "SAT" -> FloatForm.Clamp.SATURATE;
          case "RELU" -> FloatForm.Clamp.RELU;
          default -> FloatForm.Clamp.NONE;
        };
    return new FloatForm(format, d.mnemonic().has("FTZ"), clamp);
  }

  /** Returns {@code a * b + c}, of which a sum and a product are exact special cases. */
  static Lanewise.Ternary fused(FloatForm form, Rounding mode) {
    if (form.format() == Format.SINGLE && form.isPlain() && mode == Rounding.NEAREST_EVEN) {
      return (a, b, c) -> {
        float result = Math.fma(single(a), single(b), single(c));
        return Float.isNaN(result) ? Format.SINGLE.nan() : Float.floatToRawIntBits(result);
      };
    }
    Arithmetic arithmetic = new Arithmetic(form.format(), mode);
    return (a, b, c) ->
        form.write(arithmetic.fusedMultiplyAdd(form.read(a), form.read(b), form.read(c)));
  }

  static void add(Decoder d) {
    FloatForm form = form(d);
    Arithmetic arithmetic = new Arithmetic(form.format(), d.mnemonic().rounding());
    Token target = d.operands().next();
    int a = d.operands().real(form.format());
    int b = d.operands().real(form.format());
    int sum = d.steps().map(a, b, (x, y) -> form.write(arithmetic.add(form.read(x), form.read(y))));
    set(d, target, form, sum);
  }

  /** A modifier such as {@code .M2} or {@code .D4} scales the product before it is rounded. */
  static void multiply(Decoder d) {
    FloatForm form = form(d);
    Arithmetic arithmetic = new Arithmetic(form.format(), d.mnemonic().rounding());
    double scale = scale(d.mnemonic().either("M2", "M4", "M8", "D2", "D4", "D8"));
    Token target = d.operands().next();
    int a = d.operands().real(form.format());
    int b = d.operands().real(form.format());
    int product =
        d.steps()
            .map(
                a,
                b,
                (x, y) -> form.write(arithmetic.multiply(form.read(x) * scale, form.read(y))));
    set(d, target, form, product);
  }

  private static double scale(String modifier) {
    double factor = modifier.isEmpty() ? 1 : modifier.charAt(1) - '0';
    return modifier.startsWith("D") ? 1 / factor : factor;
  }

  static void multiplyAdd(Decoder d) {
    Arguments in = d.operands();
    FloatForm form = form(d);
    Format format = form.format();
    Lanewise.Ternary fused = fused(form, d.mnemonic().rounding());
    set(
        d,
        in.next(),
        form,
        d.steps().map(in.real(format), in.real(format), in.real(format), fused));
  }

  /** {@code FMNMX d, a, b, p} gives the lesser where p holds, and else the greater. */
  static void extremum(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    Lanewise.Ternary extremum = extremum(d, form(d));
    in.set(
        in.next(),
        s.map(in.real(Format.SINGLE), in.real(Format.SINGLE), s.bit(in.predicate()), extremum));
  }

  /** Returns a function of two numbers and whether the lesser is wanted. */
  static Lanewise.Ternary extremum(Decoder d, FloatForm form) {
    boolean nanWins = d.mnemonic().has("NAN");
    return (a, b, least) ->
        form.format()
            .round(FloatOps.extremum(form.read(a), form.read(b), (least & 1) != 0, nanWins));
  }

  static void select(Decoder d) {
    Arguments in = d.operands();
    boolean flushes = d.mnemonic().has("FTZ");
    Token target = in.next();
    int yes = in.real(Format.SINGLE);
    int no = in.real(Format.SINGLE);
    int chosen = d.steps().select(in.predicate(), yes, no);
    in.set(target, flushes ? d.steps().map(chosen, Format.SINGLE::flush) : chosen);
  }

  /**
   * {@code FCHK p, a, b} says whether the short sequence for {@code a / b} could overflow or lose
   * bits to underflow, so that the long one must run.
   */
  static void checkDivision(Decoder d) {
    Arguments in = d.operands();
    in.setPredicate(
        in.next(),
        d.steps()
            .test(
                in.real(Format.SINGLE),
                in.real(Format.SINGLE),
                (a, b) -> {
                  int x = Math.getExponent(single(a));
                  int y = Math.getExponent(single(b));
                  return x <= -103
                      || x >= 128
                      || y <= -126
                      || y >= 125
                      || x - y <= -125
                      || x - y >= 127;
                }));
  }

  /** {@code MUFU} gives the nearest result, which is within every documented error. */
  static void approximate(Decoder d) {
    Arguments in = d.operands();
    String name =
        d.mnemonic()
            .oneOf("RCP", "RSQ", "SQRT", "SIN", "COS", "EX2", "LG2", "TANH", "RCP64H", "RSQ64H");
    DoubleUnaryOperator function = function(name);
    boolean half = d.mnemonic().has("F16");
    // The 64H functions take and give the high word of a double.
    int low = name.endsWith("64H") ? Integer.SIZE : 0;
    Format format = half ? Format.HALF : low > 0 ? Format.DOUBLE : Format.SINGLE;
    FloatForm form = new FloatForm(format, !half && !name.equals("TANH"), FloatForm.Clamp.NONE);
    in.set(
        in.next(),
        d.steps()
            .map(
                in.part(half ? Short.SIZE : Integer.SIZE, true),
                a ->
                    form.write(format.round(function.applyAsDouble(form.read(a << low)))) >>> low));
  }

  private static DoubleUnaryOperator function(String name) {
    return switch (name) {
      case "RCP", "RCP64H" -> a -> 1 / a;
      case "RSQ", "RSQ64H" -> a -> 1 / Math.sqrt(a);
      case "SQRT" -> Math::sqrt;
      // An angle is given in whole turns.
      case "SIN" -> a -> StrictMath.sin(a % 1 * Math.TAU);
      case "COS" -> a -> StrictMath.cos(a % 1 * Math.TAU);
      case "EX2" -> a -> StrictMath.pow(2, a);
      case "LG2" -> a -> StrictMath.log(a) / LN_2;
      default -> StrictMath::tanh;
    };
  }

  private static void set(Decoder d, Token target, FloatForm form, int value) {
    d.operands().set(target, value, form.format() == Format.DOUBLE ? Long.SIZE : Integer.SIZE);
  }

  private static float single(long bits) {
    return Float.intBitsToFloat((int) bits);
  }
}
