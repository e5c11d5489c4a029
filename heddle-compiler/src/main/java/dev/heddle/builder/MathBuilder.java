package dev.heddle.builder;

import static dev.heddle.builder.DataType.F32;
import static dev.heddle.builder.DataType.F64;

import dev.heddle.ir.Type;
import java.util.Arrays;

/**
 * The part of a {@link CodeBuilder} that has C's math functions, for every float type and for
 * vectors of them. All but those that round or copy a sign need libdevice when they are compiled.
 */
public abstract sealed class MathBuilder extends CallBuilder permits ThreadBuilder {
  MathBuilder(OpenBody code) {
    super(code);
  }

  /** Returns the sine of an angle in radians. */
  public final Value sin(Value x) {
    return standard("sin", x);
  }

  /** Returns the cosine of an angle in radians. */
  public final Value cos(Value x) {
    return standard("cos", x);
  }

  /** Returns the tangent of an angle in radians. */
  public final Value tan(Value x) {
    return standard("tan", x);
  }

  /** Returns the arc sine. */
  public final Value asin(Value x) {
    return standard("asin", x);
  }

  /** Returns the arc cosine. */
  public final Value acos(Value x) {
    return standard("acos", x);
  }

  /** Returns the arc tangent. */
  public final Value atan(Value x) {
    return standard("atan", x);
  }

  /** Returns the hyperbolic sine. */
  public final Value sinh(Value x) {
    return standard("sinh", x);
  }

  /** Returns the hyperbolic cosine. */
  public final Value cosh(Value x) {
    return standard("cosh", x);
  }

  /** Returns the hyperbolic tangent. */
  public final Value tanh(Value x) {
    return standard("tanh", x);
  }

  /** Returns e to the power of {@code x}. */
  public final Value exp(Value x) {
    return standard("exp", x);
  }

  /** Returns 2 to the power of {@code x}. */
  public final Value exp2(Value x) {
    return standard("exp2", x);
  }

  /** Returns 10 to the power of {@code x}. */
  public final Value exp10(Value x) {
    return standard("exp10", x);
  }

  /** Returns the natural logarithm. */
  public final Value log(Value x) {
    return standard("log", x);
  }

  /** Returns the logarithm to base 2. */
  public final Value log2(Value x) {
    return standard("log2", x);
  }

  /** Returns the logarithm to base 10. */
  public final Value log10(Value x) {
    return standard("log10", x);
  }

  /** Returns {@code x} rounded down to a whole number. */
  public final Value floor(Value x) {
    return standard("floor", x);
  }

  /** Returns {@code x} rounded up to a whole number. */
  public final Value ceil(Value x) {
    return standard("ceil", x);
  }

  /** Returns {@code x} rounded towards zero to a whole number. */
  public final Value trunc(Value x) {
    return standard("trunc", x);
  }

  /** Returns the nearest whole number, with halves rounded away from zero. */
  public final Value round(Value x) {
    return standard("round", x);
  }

  /** Returns the nearest whole number, with halves rounded to even. */
  public final Value rint(Value x) {
    return standard("rint", x);
  }

  /** Returns {@code x} to the power of {@code y}. */
  public final Value pow(Value x, Value y) {
    return standard("pow", x, y);
  }

  /** Returns {@code x} to the power of {@code y}. */
  public final Value pow(Value x, double y) {
    return pow(x, literal(x.type(), y));
  }

  /** Returns the angle of the point ({@code x}, {@code y}). */
  public final Value atan2(Value y, Value x) {
    return standard("atan2", y, x);
  }

  /** Returns {@code x} with the sign of another float. */
  public final Value copySign(Value x, Value sign) {
    return standard("copysign", x, sign);
  }

  /** Returns one over the square root. */
  public final Value rsqrt(Value x) {
    return fromLibdevice("rsqrt", x);
  }

  /** Returns the cube root. */
  public final Value cbrt(Value x) {
    return fromLibdevice("cbrt", x);
  }

  /** Returns {@code exp(x) - 1}, accurate near zero. */
  public final Value expm1(Value x) {
    return fromLibdevice("expm1", x);
  }

  /** Returns {@code log(1 + x)}, accurate near zero. */
  public final Value log1p(Value x) {
    return fromLibdevice("log1p", x);
  }

  /** Returns the error function. */
  public final Value erf(Value x) {
    return fromLibdevice("erf", x);
  }

  /** One that LLVM has an intrinsic for, so that fast-math flags can make it cheaper. */
  private Value standard(String name, Value... operands) {
    requireFloat(name, operands[0]);
    for (Value operand : operands) {
      code.requireType("each operand of " + name, operand, operands[0].type);
    }
    return intrinsic("llvm." + name, operands[0].type(), operands);
  }

  private Value fromLibdevice(String name, Value x) {
    requireFloat(name, x);
    DataType type = x.type();
    if (x.type.kind() == Type.Kind.VECTOR) {
      Value[] lanes = new Value[(int) type.count()];
      Arrays.setAll(lanes, lane -> fromLibdevice(name, extract(x, lane)));
      return compose(type, lanes);
    }
    return type.equals(F64)
        ? libdevice("__nv_" + name, F64, x)
        : convert(libdevice("__nv_" + name + "f", F32, convert(x, F32)), type);
  }

  private void requireFloat(String name, Value x) {
    if (!x.isFloat()) {
      throw code.error(name + " cannot take " + x.type);
    }
  }
}
