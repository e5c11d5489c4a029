package dev.heddle.target;

import java.util.Map;

/**
 * The choices, other than the {@link Target}, that shape the code.
 *
 * @param contraction when a float multiply and add may be fused
 * @param divisionPrecision {@code -nvptx-prec-divf32}, from 0 to 3, or {@link #UNSET}
 * @param sqrtPrecision {@code -nvptx-prec-sqrtf32}, 0 or 1, or {@link #UNSET}
 * @param flushSubnormals whether functions that state no mode of their own flush f32 subnormals
 * @param fastFunctions whether approximations stand for the float functions that nvcc's fast math
 *     replaces
 * @param allowFlushingAtomics whether {@code atom.add.f32} may stand for an exact addition
 * @param relaxedAtomicRmw whether a seq_cst system-scope atomicrmw means CUDA's relaxed one
 * @param reflect values for {@code __nvvm_reflect} beyond those that the target and module give
 */
public record Settings(
    Contraction contraction,
    int divisionPrecision,
    int sqrtPrecision,
    boolean flushSubnormals,
    boolean fastFunctions,
    boolean allowFlushingAtomics,
    boolean relaxedAtomicRmw,
    Map<String, Integer> reflect) {

  /** A precision that the user left to each instruction's fast-math flags. */
  public static final int UNSET = -1;

  /** What {@code -fp-contract} and {@code -nvptx-fma-level} come to. */
  public enum Contraction {
    /** No multiply and add are fused. */
    NEVER,
    /** Only where the instructions' flags or the function's attributes allow it. */
    WHERE_FLAGGED,
    /** Everywhere. */
    ALWAYS
  }
}
