package dev.heddle.builder;

import dev.heddle.ir.AtomicOp;

/** What an atomic read-modify-write stores, given the old contents and an operand. */
public enum Update {
  /** The operand, of any scalar type. */
  EXCHANGE(AtomicOp.XCHG),
  /** The sum of integers or floats. */
  ADD(AtomicOp.ADD, AtomicOp.FADD),
  /** The difference of integers or floats. */
  SUB(AtomicOp.SUB, AtomicOp.FSUB),
  /** The lesser of signed integers, or of floats that are not NaN. */
  MIN(AtomicOp.MIN, AtomicOp.FMIN),
  /** The greater of signed integers, or of floats that are not NaN. */
  MAX(AtomicOp.MAX, AtomicOp.FMAX),
  /** The lesser of unsigned integers. */
  UMIN(AtomicOp.UMIN),
  /** The greater of unsigned integers. */
  UMAX(AtomicOp.UMAX),
  /** The lesser of floats, or NaN if either is. */
  MINIMUM(AtomicOp.FMINIMUM),
  /** The greater of floats, or NaN if either is. */
  MAXIMUM(AtomicOp.FMAXIMUM),
  /** {@code old & operand}. */
  AND(AtomicOp.AND),
  /** {@code ~(old & operand)}. */
  NAND(AtomicOp.NAND),
  /** {@code old | operand}. */
  OR(AtomicOp.OR),
  /** {@code old ^ operand}. */
  XOR(AtomicOp.XOR),
  /** {@code old >= operand ? 0 : old + 1}, unsigned. */
  INCREMENT_WRAPPING(AtomicOp.UINC_WRAP),
  /** {@code old == 0 || old > operand ? operand : old - 1}, unsigned. */
  DECREMENT_WRAPPING(AtomicOp.UDEC_WRAP),
  /** {@code old >= operand ? old - operand : old}, unsigned. */
  SUB_IF_ENOUGH(AtomicOp.USUB_COND),
  /** {@code old >= operand ? old - operand : 0}, unsigned. */
  SUB_SATURATING(AtomicOp.USUB_SAT);

  final AtomicOp onIntegers;
  final AtomicOp onFloats;

  Update(AtomicOp only) {
    this(only, only);
  }

  Update(AtomicOp onIntegers, AtomicOp onFloats) {
    this.onIntegers = onIntegers;
    this.onFloats = onFloats;
  }
}
