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

  /**
   * What a register tells of the shape of a block or of a cluster.
   *
   * @param axis from 0 for x; or -1 for the product of all three
   * @param isIndex whether it is a place along the extent, and not the extent itself
   */
  record Extent(boolean ofCluster, int axis, boolean isIndex) {}

  /** The full name, such as {@code llvm.nvvm.read.ptx.sreg.tid.x}. */
  String name();

  /** Its {@link Effect}s. */
  int effects();

  /** The largest unsigned value of an integer result, or -1 if it can be any. */
  long largestResult();

  /** Whether all threads of a block get the same result from the same operands. */
  boolean isUniform();

  /** The extent of the launch that it reads, or that it is an index into; or null. */
  @Nullable Extent extent();

  /** The same access for an address in a space, if its first operand is a generic one; or null. */
  @Nullable Intrinsic inSpace(AddressSpace space);

  /** The space that it tests a generic pointer for, or null. */
  @Nullable AddressSpace testedSpace();

  /** The operation that it is like in the given way, or null. */
  @Nullable Op operation(Likeness likeness);

  /** Whether its instruction has {@code .ftz}. */
  boolean flushes();

  /** Whether the operand must stay a constant, so that no phi or select may take its place. */
  boolean needsConstant(int operand);
}
