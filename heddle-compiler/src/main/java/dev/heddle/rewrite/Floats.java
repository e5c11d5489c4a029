package dev.heddle.rewrite;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/** Facts about the binary float formats, and constants in them. */
public final class Floats {
  private Floats() {}

  /** The exponent's bias, which is also the largest exponent of a finite number. */
  public static int bias(Type type) {
    return (1 << (type.bits() - type.fractionBits() - 2)) - 1;
  }

  /** The bits of 2 to a normal exponent; one past the largest gives infinity. */
  public static long powerOfTwoBits(Type type, int exponent) {
    return (long) (exponent + bias(type)) << type.fractionBits();
  }

  public static long infinityBits(Type type) {
    return powerOfTwoBits(type, bias(type) + 1);
  }

  public static long signBit(Type type) {
    return 1L << (type.bits() - 1);
  }

  public static int one(Builder b, Type type) {
    return b.constant(type, powerOfTwoBits(type.lane(), 0));
  }

  public static int nan(Builder b, Type type) {
    Type lane = type.lane();
    return b.constant(type, infinityBits(lane) | 1L << (lane.fractionBits() - 1));
  }

  /** 2 to the power of an i32 that is a normal exponent. */
  public static int powerOfTwo(Builder b, Type type, int exponent) {
    int biased =
        b.resize(b.binaryWith(Op.ADD, exponent, bias(type)), RegisterTypes.bitsOf(type), false);
    return b.reinterpret(b.binaryWith(Op.SHL, biased, type.fractionBits()), type);
  }

  /**
   * An {@code FNEG}, {@code FABS} or {@code COPYSIGN} of a scalar or a packed pair, as logic on its
   * bits. Only the last has a source for the sign.
   */
  public static int onSignBit(Builder b, Op op, int x, int source) {
    Type type = b.body().type(x);
    Type word = RegisterTypes.bitsOf(type);
    int bits = b.reinterpret(x, word);
    int sign = type.isVector() ? b.i32(0x8000_8000) : Bits.bit(b, word, type.bits() - 1);
    int rest = type.isVector() ? b.i32(0x7FFF_7FFF) : Bits.lowOnes(b, word, type.bits() - 1);
    int result = op == Op.FNEG ? b.binary(Op.XOR, bits, sign) : b.binary(Op.AND, bits, rest);
    if (op == Op.COPYSIGN) {
      result = b.binary(Op.OR, result, b.binary(Op.AND, b.reinterpret(source, word), sign));
    }
    return b.reinterpret(result, type);
  }

  public static int isNan(Builder b, int value) {
    return b.compare(Condition.FUNO, value, value);
  }

  /** A half or bfloat as a float, and any other value as it is. */
  public static int widen(Builder b, int value) {
    Type type = b.body().type(value);
    return type.lane().bits() == 16 ? b.cast(Op.FPEXT, value, type.withLane(Type.FLOAT)) : value;
  }

  /** The value rounded to a type that is not wider. */
  public static int narrow(Builder b, int value, Type type) {
    return b.body().type(value) == type ? value : b.cast(Op.FPTRUNC, value, type);
  }

  /**
   * Turns a result that was rounded to nearest, and the error that this made, into the result
   * rounded to odd. Rounding that to a narrower format equals rounding the exact result once.
   */
  public static int roundToOdd(Builder b, int rounded, int error) {
    int bits = Bits.of(b, rounded);
    int inexact = b.compareWith(Condition.FONE, error, 0);
    int opposed = b.binary(Op.XOR, Bits.isNegative(b, bits), Bits.isNegative(b, Bits.of(b, error)));
    int towardZero = b.select(opposed, b.binaryWith(Op.ADD, bits, -1), bits);
    int odd = b.select(inexact, b.binaryWith(Op.OR, towardZero, 1), bits);
    return b.reinterpret(odd, b.body().type(rounded));
  }

  public static CompileError noFp128() {
    return new CompileError("GPUs have no fp128 arithmetic; fp128 can only be stored and passed");
  }
}
