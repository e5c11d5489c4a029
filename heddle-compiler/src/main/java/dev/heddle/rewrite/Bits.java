package dev.heddle.rewrite;

import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.math.BigInteger;

/** Small pieces of integer arithmetic that several lowerings need. */
public final class Bits {
  private Bits() {}

  /** The integer that has {@code high} just above {@code low}. */
  public static int join(Builder b, int low, int high, Type type) {
    int shifted = b.binaryWith(Op.SHL, b.resize(high, type, false), b.body().type(low).bits());
    return b.binary(Op.OR, b.resize(low, type, false), shifted, Flag.DISJOINT);
  }

  /** The bits of an integer from an offset on. */
  public static int field(Builder b, int value, int offset, Type type) {
    return b.resize(offset == 0 ? value : b.binaryWith(Op.LSHR, value, offset), type, false);
  }

  /** The constant with only the given bit set. */
  public static int bit(Builder b, Type type, int index) {
    return constant(b, type, BigInteger.ONE.shiftLeft(index));
  }

  /** The constant with so many low bits set. */
  public static int lowOnes(Builder b, Type type, int count) {
    return constant(b, type, BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE));
  }

  static int constant(Builder b, Type type, BigInteger bits) {
    int lane = b.body().constant(type.lane(), bits);
    return type.isVector() ? b.splat(type, lane) : lane;
  }

  /** Whether any bit of the mask is set in the value. */
  public static int test(Builder b, int value, long mask) {
    return b.compareWith(Condition.NE, b.binaryWith(Op.AND, value, mask), 0);
  }

  /** The value, or its negation where the condition holds. */
  public static int negateIf(Builder b, int condition, int value) {
    return b.select(condition, b.negate(value), value);
  }

  public static int isNegative(Builder b, int value) {
    return b.compareWith(Condition.SLT, value, 0);
  }

  /** The bits of a float or pointer, or of each lane, as an integer. */
  public static int of(Builder b, int value) {
    Type type = b.body().type(value);
    return b.reinterpret(value, type.withLane(RegisterTypes.bitsOf(type.lane())));
  }
}
