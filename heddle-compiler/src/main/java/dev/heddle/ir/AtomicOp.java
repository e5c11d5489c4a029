package dev.heddle.ir;

import java.util.Locale;

/** The operation of an atomicrmw, in the order of LLVM's bitcode numbering. */
public enum AtomicOp {
  XCHG,
  ADD,
  SUB,
  AND,
  NAND,
  OR,
  XOR,
  MAX,
  MIN,
  UMAX,
  UMIN,
  FADD,
  FSUB,
  FMAX,
  FMIN,
  UINC_WRAP,
  UDEC_WRAP,
  USUB_COND,
  USUB_SAT,
  FMAXIMUM,
  FMINIMUM;

  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isFloat() {
    return name().charAt(0) == 'F';
  }
}
