package dev.heddle.ir;

import dev.heddle.target.AddressSpace;
import org.jspecify.annotations.Nullable;

/** An NVPTX intrinsic, as far as passes need to know it. Equal intrinsics are {@code equals}. */
public interface Intrinsic {
  /** How an intrinsic on floats compares with an ordinary operation. */
  enum Likeness {
    /** It is the operation, with or without flushing. */
    SAME,
    /** It is the operation, but may be neither fused nor approximated. */
    STRICT,
    APPROXIMATE
  }

  /** The full name, such as {@code llvm.nvvm.read.ptx.sreg.tid.x}. */
  String name();

  /** Its {@link Effect}s. */
  int effects();

  /** The largest unsigned value of an integer result, or -1 if it can be any. */
  long largestResult();

  /** Whether all threads of a block get the same result from the same operands. */
  boolean isUniform();

  /** Whether it is a thread's index along an axis of its block. */
  boolean isThreadIndex();

  /** The space that it tests a generic pointer for, or null. */
  @Nullable AddressSpace testedSpace();

  /** The operation that it is like in the given way, or null. */
  @Nullable Op operation(Likeness likeness);

  /** Whether its instruction has {@code .ftz}. */
  boolean flushes();

  /** Whether the operand must stay a constant, so that no phi or select may take its place. */
  boolean needsConstant(int operand);
}
