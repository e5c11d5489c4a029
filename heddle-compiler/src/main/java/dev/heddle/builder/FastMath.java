package dev.heddle.builder;

import dev.heddle.ir.Flag;

/** A freedom that the compiler may take with float arithmetic: one of LLVM's fast-math flags. */
public enum FastMath {
  /** No operand or result is NaN. */
  NO_NANS(Flag.NNAN),
  /** No operand or result is infinite. */
  NO_INFINITIES(Flag.NINF),
  /** The sign of a zero does not matter. */
  NO_SIGNED_ZEROS(Flag.NSZ),
  /** A division may multiply by the reciprocal. */
  RECIPROCAL(Flag.ARCP),
  /** A multiplication and an addition may be fused, and round once. */
  CONTRACT(Flag.CONTRACT),
  /** Division, square roots and math functions may be approximated. */
  APPROXIMATE(Flag.AFN),
  /** Operations may be regrouped as if they were exact. */
  REASSOCIATE(Flag.REASSOC),
  /** All of these. */
  ALL(Flag.FAST);

  final int flags;

  FastMath(int flags) {
    this.flags = flags;
  }
}
