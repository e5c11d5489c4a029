package dev.heddle.ir;

/** An NVPTX intrinsic, as far as passes need to know it. Equal intrinsics are {@code equals}. */
public interface Intrinsic {
  /** The full name, such as {@code llvm.nvvm.read.ptx.sreg.tid.x}. */
  String name();

  /** Its {@link Effect}s. */
  int effects();

  /** The largest unsigned value of an integer result, or -1 if it can be any. */
  long largestResult();

  /** Whether all threads of a block get the same result from the same operands. */
  boolean isUniform();

  /** Whether the operand must stay a constant, so that no phi or select may take its place. */
  boolean needsConstant(int operand);
}
