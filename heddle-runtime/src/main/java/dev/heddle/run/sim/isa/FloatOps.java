package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.number.Arithmetic;
import dev.heddle.run.sim.number.Elementary;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.number.Rounding;
import dev.heddle.run.sim.ptx.Type;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Floating-point arithmetic. An approximate instruction gives the nearest result. This is a record
 * because the JVM takes a record's fields for constants in a compiled loop.
 */
public record FloatOps(
    Decoding d, Type type, FloatForm form, Format format, Arithmetic arithmetic) {
  private interface Operation {
    long apply(double a, double b, double c);
  }

  private static final long HIGH_WORD = -1L << Integer.SIZE;

  private static final long SINGLE_NAN = Format.SINGLE.nan();
  private static final Lanewise.Ternary MULTIPLY_ADD =
      (a, b, c) -> {
        float result = Math.fma(single(a), single(b), single(c));
        return Float.isNaN(result) ? SINGLE_NAN : Float.floatToRawIntBits(result);
      };

  private static FloatOps of(Decoding d) {
    Type type = d.type(16, 64);
    if (!type.isFloat()) {
      throw d.error("." + type + " is not a type of this instruction");
    }
    FloatForm form = FloatForm.take(d, type);
    Format format = form.format();
    return new FloatOps(d, type, form, format, new Arithmetic(format, FloatForm.takeRounding(d)));
  }

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "add", "sub", "mul", "fma", "mad" -> of(d).basic();
      case "div" -> of(d).divide();
      case "rcp", "sqrt", "rsqrt" -> of(d).root();
      case "sin", "cos", "lg2", "ex2", "tanh" -> of(d).transcendental();
      case "min", "max" -> of(d).extremum();
      case "neg", "abs", "copysign" -> of(d).sign();
      default -> false;
    };
  }

  /** Returns the lesser or greater number; a NaN wins only if it is asked to, or there are two. */
  public static double extremum(double a, double b, boolean least, boolean nanWins) {
    if (!nanWins && (Double.isNaN(a) || Double.isNaN(b))) {
      return Double.isNaN(a) ? b : a;
    }
    return least ? Math.min(a, b) : Math.max(a, b);
  }

  private boolean basic() {
    if (d.has("oob")) {
      return d.refuse();
    }
    if (d.hasFreeType()) {
      return mixed(d.type(16, 16));
    }
    if (type == Type.F32 && form.isPlain() && arithmetic.mode() == Rounding.NEAREST_EVEN) {
      return singleMultiplyAdd();
    }
    if (arithmetic.mode() == Rounding.NEAREST_EVEN) {
      return toNearest();
    }
    return switch (d.opcode()) {
      case "add" -> emit(2, (a, b, c) -> arithmetic.add(a, b));
      case "sub" -> emit(2, (a, b, c) -> arithmetic.add(a, -b));
      case "mul" -> emit(2, (a, b, c) -> arithmetic.multiply(a, b));
      default -> emit(3, arithmetic::fusedMultiplyAdd);
    };
  }

  /**
   * A double has over twice the digits of a narrower operand, so rounding the nearest double again
   * is right. That holds for a multiply-add only of halves, whose range is small.
   */
  private boolean toNearest() {
    return switch (d.opcode()) {
      case "add" -> emit(2, (a, b, c) -> format.round(a + b));
      case "sub" -> emit(2, (a, b, c) -> format.round(a + -b));
      case "mul" -> emit(2, (a, b, c) -> format.round(a * b));
      default ->
          (format == Format.DOUBLE || format == Format.HALF)
              ? emit(3, (a, b, c) -> format.round(Math.fma(a, b, c)))
              : emit(3, arithmetic::fusedMultiplyAdd);
    };
  }

  /** In mixed precision every operand but the last is a half or a bfloat. */
  private boolean mixed(Type narrow) {
    if (!narrow.isFloat()) {
      throw d.error("." + narrow + " is not a type of this instruction");
    }
    Format factors = FloatForm.formatOf(narrow);
    boolean multiplies = d.opcode().equals("fma");
    int a = d.source(1, narrow);
    int b = multiplies ? d.source(2, narrow) : d.slots().constant(factors.round(1));
    int c = d.source(multiplies ? 3 : 2, type);
    double sign = d.opcode().equals("sub") ? -1 : 1;
    return d.emit(
        Lanewise.ternary(
            d.target(0, type),
            a,
            b,
            c,
            (x, y, z) ->
                form.write(
                    arithmetic.fusedMultiplyAdd(
                        factors.value(x), factors.value(y), sign * form.read(z)))));
  }

  /** The commonest instructions of all are exact as a multiply-add with 1, -1 or -0. */
  private boolean singleMultiplyAdd() {
    int target = d.target(0, type);
    int a = d.source(1, type);
    int b = d.source(2, type);
    return d.emit(
        switch (d.opcode()) {
          case "add" -> multiplyAdd(target, b, d.slots().constant(format.round(1)), a);
          case "sub" -> multiplyAdd(target, b, d.slots().constant(format.round(-1)), a);
          case "mul" -> multiplyAdd(target, a, b, d.slots().constant(format.signBit()));
          default -> multiplyAdd(target, a, b, d.source(3, type));
        });
  }

  private static Instruction multiplyAdd(int target, int a, int b, int c) {
    return new LaneStep(new LaneStep.Apply(target, MULTIPLY_ADD, List.of(a, b, c))) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          r[target + lane] = MULTIPLY_ADD.apply(r[a + lane], r[b + lane], r[c + lane]);
        }
      }
    };
  }

  private static float single(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private boolean divide() {
    if (d.either("approx", "full").equals("approx")) {
      // It multiplies by a reciprocal, which is zero beyond 2^126.
      return emit(
          2, (a, b, c) -> format.round(Math.abs(b) > 0x1p126 ? a * Math.copySign(0, b) : a / b));
    }
    return arithmetic.mode() == Rounding.NEAREST_EVEN
        ? emit(2, (a, b, c) -> format.round(a / b))
        : emit(2, (a, b, c) -> arithmetic.divide(a, b));
  }

  private boolean root() {
    boolean approximate = d.has("approx");
    if (d.opcode().equals("sqrt")) {
      return emit(1, (a, b, c) -> arithmetic.squareRoot(a));
    }
    DoubleUnaryOperator divisor = d.opcode().equals("rsqrt") ? Math::sqrt : a -> a;
    if (approximate && form.flushes() && type == Type.F64) {
      // These see only the high word of their operand, and set only that of their result.
      return IntegerOps.apply(
          d,
          type,
          1,
          (a, b, c) ->
              form.write(format.round(1 / divisor.applyAsDouble(form.read(a & HIGH_WORD))))
                  & HIGH_WORD);
    }
    return emit(1, (a, b, c) -> arithmetic.divide(1, divisor.applyAsDouble(a)));
  }

  private boolean transcendental() {
    d.oneOf("approx");
    DoubleUnaryOperator function =
        switch (d.opcode()) {
          case "sin" -> Elementary::sin;
          case "cos" -> Elementary::cos;
          case "lg2" -> Elementary::log2;
          case "ex2" -> Elementary::exp2;
          default -> Elementary::tanh;
        };
    return emit(1, (a, b, c) -> format.round(function.applyAsDouble(a)));
  }

  private boolean extremum() {
    boolean least = d.opcode().equals("min");
    boolean nanWins = d.has("NaN");
    boolean xorSign = d.has("xorsign");
    boolean magnitudes = d.has("abs");
    // With two operands the third is the first again, which changes nothing.
    return emit(
        d.operandCount() == 4 ? 3 : 2,
        (a, b, c) -> {
          double result = magnitudes ? Math.abs(a) : a;
          result = extremum(result, magnitudes ? Math.abs(b) : b, least, nanWins);
          result = extremum(result, magnitudes ? Math.abs(c) : c, least, nanWins);
          return format.round(
              xorSign ? result * Math.copySign(1, a) * Math.copySign(1, b) : result);
        });
  }

  private boolean sign() {
    long sign = format.signBit();
    return switch (d.opcode()) {
      case "neg" -> IntegerOps.apply(d, type, 1, (a, b, c) -> form.write(a) ^ sign);
      case "abs" -> IntegerOps.apply(d, type, 1, (a, b, c) -> form.write(a) & ~sign);
      default -> IntegerOps.apply(d, type, 2, (a, b, c) -> (a & sign) | (b & ~sign));
    };
  }

  /** Operands beyond the arity are the first again, which is read once to keep a hot loop small. */
  private boolean emit(int arity, Operation operation) {
    Lanewise.Ternary function =
        switch (arity) {
          case 1 ->
              (a, _, _) -> {
                double only = form.read(a);
                return form.write(operation.apply(only, only, only));
              };
          case 2 ->
              (a, b, _) -> {
                double first = form.read(a);
                return form.write(operation.apply(first, form.read(b), first));
              };
          default ->
              (a, b, c) -> form.write(operation.apply(form.read(a), form.read(b), form.read(c)));
        };
    return IntegerOps.apply(d, type, arity, function);
  }
}
