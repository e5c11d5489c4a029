package dev.heddle.builder;

/**
 * The part of a {@link CodeBuilder} that takes a Java literal for an operand, as in {@code add(v,
 * 1)}. The literal gets the type of the other operand, by {@link DataType#constant(long)}, and must
 * fit it. It may stand on the left where no other method means the same.
 */
public abstract sealed class LiteralBuilder extends ArithmeticBuilder permits MemoryBuilder {
  LiteralBuilder(OpenBody code) {
    super(code);
  }

  /** Returns {@code a + b}. */
  public final Value add(Value a, long b) {
    return add(a, literal(a.type(), b));
  }

  /** Returns {@code a + b}, of floats. */
  public final Value add(Value a, double b) {
    return add(a, literal(a.type(), b));
  }

  /** Returns {@code a - b}. */
  public final Value sub(Value a, long b) {
    return sub(a, literal(a.type(), b));
  }

  /** Returns {@code a - b}, of floats. */
  public final Value sub(Value a, double b) {
    return sub(a, literal(a.type(), b));
  }

  /** Returns {@code a - b}. */
  public final Value sub(long a, Value b) {
    return sub(literal(b.type(), a), b);
  }

  /** Returns {@code a - b}, of floats. */
  public final Value sub(double a, Value b) {
    return sub(literal(b.type(), a), b);
  }

  /** Returns {@code a * b}. */
  public final Value mul(Value a, long b) {
    return mul(a, literal(a.type(), b));
  }

  /** Returns {@code a * b}, of floats. */
  public final Value mul(Value a, double b) {
    return mul(a, literal(a.type(), b));
  }

  /** Returns {@code a / b}. */
  public final Value div(Value a, long b) {
    return div(a, literal(a.type(), b));
  }

  /** Returns {@code a / b}, of floats. */
  public final Value div(Value a, double b) {
    return div(a, literal(a.type(), b));
  }

  /** Returns {@code a / b}. */
  public final Value div(long a, Value b) {
    return div(literal(b.type(), a), b);
  }

  /** Returns {@code a / b}, of floats. */
  public final Value div(double a, Value b) {
    return div(literal(b.type(), a), b);
  }

  /** Returns {@code a % b}. */
  public final Value rem(Value a, long b) {
    return rem(a, literal(a.type(), b));
  }

  /** Returns {@code a % b}, of floats. */
  public final Value rem(Value a, double b) {
    return rem(a, literal(a.type(), b));
  }

  /** Returns {@code min(a, b)}. */
  public final Value min(Value a, long b) {
    return min(a, literal(a.type(), b));
  }

  /** Returns {@code min(a, b)}, of floats. */
  public final Value min(Value a, double b) {
    return min(a, literal(a.type(), b));
  }

  /** Returns {@code max(a, b)}. */
  public final Value max(Value a, long b) {
    return max(a, literal(a.type(), b));
  }

  /** Returns {@code max(a, b)}, of floats. */
  public final Value max(Value a, double b) {
    return max(a, literal(a.type(), b));
  }

  /** Returns {@code a == b}. */
  public final Value eq(Value a, long b) {
    return eq(a, literal(a.type(), b));
  }

  /** Returns {@code a == b}, of floats. */
  public final Value eq(Value a, double b) {
    return eq(a, literal(a.type(), b));
  }

  /** Returns {@code a != b}. */
  public final Value ne(Value a, long b) {
    return ne(a, literal(a.type(), b));
  }

  /** Returns {@code a != b}, of floats. */
  public final Value ne(Value a, double b) {
    return ne(a, literal(a.type(), b));
  }

  /** Returns {@code a < b}. */
  public final Value lt(Value a, long b) {
    return lt(a, literal(a.type(), b));
  }

  /** Returns {@code a < b}, of floats. */
  public final Value lt(Value a, double b) {
    return lt(a, literal(a.type(), b));
  }

  /** Returns {@code a <= b}. */
  public final Value le(Value a, long b) {
    return le(a, literal(a.type(), b));
  }

  /** Returns {@code a <= b}, of floats. */
  public final Value le(Value a, double b) {
    return le(a, literal(a.type(), b));
  }

  /** Returns {@code a > b}. */
  public final Value gt(Value a, long b) {
    return gt(a, literal(a.type(), b));
  }

  /** Returns {@code a > b}, of floats. */
  public final Value gt(Value a, double b) {
    return gt(a, literal(a.type(), b));
  }

  /** Returns {@code a >= b}. */
  public final Value ge(Value a, long b) {
    return ge(a, literal(a.type(), b));
  }

  /** Returns {@code a >= b}, of floats. */
  public final Value ge(Value a, double b) {
    return ge(a, literal(a.type(), b));
  }

  /** Returns {@code a / b}, unsigned. */
  public final Value udiv(Value a, long b) {
    return udiv(a, literal(a.type(), b));
  }

  /** Returns {@code a % b}, unsigned. */
  public final Value urem(Value a, long b) {
    return urem(a, literal(a.type(), b));
  }

  /** Returns {@code min(a, b)}, unsigned. */
  public final Value umin(Value a, long b) {
    return umin(a, literal(a.type(), b));
  }

  /** Returns {@code max(a, b)}, unsigned. */
  public final Value umax(Value a, long b) {
    return umax(a, literal(a.type(), b));
  }

  /** Returns {@code a & b}. */
  public final Value and(Value a, long b) {
    return and(a, literal(a.type(), b));
  }

  /** Returns {@code a | b}. */
  public final Value or(Value a, long b) {
    return or(a, literal(a.type(), b));
  }

  /** Returns {@code a ^ b}. */
  public final Value xor(Value a, long b) {
    return xor(a, literal(a.type(), b));
  }

  /** Returns {@code a << b}. */
  public final Value shl(Value a, long b) {
    return shl(a, literal(a.type(), b));
  }

  /** Returns {@code a << b}. */
  public final Value shl(long a, Value b) {
    return shl(literal(b.type(), a), b);
  }

  /** Returns {@code a >> b}. */
  public final Value shr(Value a, long b) {
    return shr(a, literal(a.type(), b));
  }

  /** Returns {@code a >>> b}. */
  public final Value ushr(Value a, long b) {
    return ushr(a, literal(a.type(), b));
  }

  final Value literal(DataType type, long number) {
    try {
      return type.constant(number);
    } catch (BuildException e) {
      throw code.error(String.valueOf(e.getMessage()));
    }
  }

  final Value literal(DataType type, double number) {
    try {
      return type.constant(number);
    } catch (BuildException e) {
      throw code.error(String.valueOf(e.getMessage()));
    }
  }
}
