package dev.heddle.opt;

/**
 * The numbers that decide whether a change pays. Sizes are in the units of {@code Sizes}: roughly,
 * machine instructions. Limits that only bound the compiler's own work stand in their passes.
 *
 * <p>Each says where it comes from. <i>Fitted</i> means tuned on ptxas 13.0's output for the
 * modules and kernels that docs/performance.md also reports on, and <i>chosen</i> means never
 * tuned. No GPU has timed any of them.
 */
public final class Costs {
  // Inlining. A call is dear on a GPU: arguments go through memory, and pointers lose their space.

  /** The largest callee. This and the next three are near LLVM's for NVPTX, in our units. */
  public static final int INLINE_SIZE = 550;

  public static final int INLINE_SIZE_IF_HINTED = 715;
  public static final int INLINE_SIZE_IF_COLD = 100;
  public static final int INLINE_BONUS_FOR_ONLY_CALL = 3000;

  /** For each constant or stack slot passed, which lets some of the callee fold away. Chosen. */
  public static final int INLINE_BONUS_FOR_KNOWN_ARGUMENT = 40;

  // Full unrolling, by the size of all copies after folding.

  /** LLVM's number at {@code -O3}. */
  public static final int UNROLLED_SIZE = 300;

  /** Constant indices take an array out of local memory, which is worth more code. Fitted. */
  public static final int UNROLLED_SIZE_FOR_ARRAY = 600;

  /** The same for a large array that another optimiser has left in memory. Chosen. */
  public static final int UNROLLED_SIZE_FOR_KEPT_ARRAY = 150;

  /** Up to here an array does not count as large. Fitted, to CUB's partition kernels. */
  public static final int SMALL_ARRAY_BYTES = 96;

  /** Where each copy keeps its exit. A higher limit is seldom near the trips that run. Chosen. */
  public static final int UNROLLED_TRIPS_WITH_EXITS = 32;

  // Partial unrolling, by the size of the new loop.

  /** This and the next two are near LLVM's for NVPTX. */
  public static final int PARTLY_UNROLLED_SIZE = 75;

  /** For a pragma without a count. */
  public static final int PARTLY_UNROLLED_SIZE_IF_ASKED = 150;

  public static final int PARTLY_UNROLLED_COPIES = 8;

  /** The largest loop whose first iteration is copied out. Chosen. */
  public static final int PEELED_SIZE = 150;

  // Addresses

  /** The most pointers that step through one loop. Each takes two registers. Chosen. */
  public static final int STEPPED_POINTERS = 8;

  /** With more in one loop, they are computed from the counter, which needs no copy. Fitted. */
  public static final int FEW_POINTERS = 2;

  /** So many further rows may each keep a pointer that was computed before the loop. Fitted. */
  public static final int FEW_ROWS = 3;

  /** In a larger loop, the operation that a pointer saves is not worth its registers. Fitted. */
  public static final int LOOP_SIZE_FOR_SAVED_OPERATION = 50;

  /** About the largest loop that ptxas 13.0 was seen to unroll. */
  public static final int SIZE_THAT_PTXAS_UNROLLS = 100;

  /** How many guarded accesses repay doing an operation of their base in 64 bits. Fitted. */
  public static final int FOLLOWERS_FOR_WIDE_OPERATION = 2;

  // Branches

  /** The largest header that loop rotation copies. LLVM's number. */
  public static final int ROTATED_HEADER_SIZE = 16;

  /** Both arms of a branch that becomes selects. Fitted. */
  public static final int FLATTENED_ARMS_SIZE = 8;

  /** Both arms of a branch whose two loads become one, with their addresses. Chosen. */
  public static final int CHOSEN_LOAD_ARMS_SIZE = 14;

  /** How many selects may replace a branch. Chosen. */
  public static final int FLATTENED_SELECTS = 4;

  /** The second of two tests that become one branch. Chosen. */
  public static final int CHAINED_TEST_SIZE = 3;

  /** The largest block that jump threading copies. Chosen. */
  public static final int BYPASSED_JOIN_SIZE = 4;

  /** How many selects may replace a switch. Chosen. */
  public static final int SWITCH_SELECTS = 8;

  // Registers

  /** How many equal instructions on nearby paths make it worth having one above them. Fitted. */
  public static final int COPIES_TO_HOIST = 2;

  /** The same for an address that is one instruction, but takes two registers to keep. Fitted. */
  public static final int CHEAP_ADDRESSES_TO_HOIST = 3;

  /** How far down the dominator tree a hoisted value may stay live for its next use. Fitted. */
  public static final int HOISTING_REACH = 4;

  /** How many registers the values that are hoisted above one branch may take. Fitted. */
  public static final int HOISTED_WORDS = 8;

  /** How much of an aligned group must be wanted for one load to read it all. Chosen. */
  public static final int USED_PERCENT_OF_WIDE_LOAD = 75;

  /** How many words of shared or local memory may be loaded early, to join other loads. Fitted. */
  public static final int EARLY_LOAD_WORDS = 12;

  /** How many words a loop starts to load from global memory at once. Fitted. */
  public static final int GROUPED_LOAD_WORDS = 8;

  /** The largest array of 16-bit elements that ptxas 13.0 was seen to index in registers. */
  public static final int SHORT_ARRAY_BYTES = 64;

  /** The most registers for bytes of a stack slot that are only copied. Chosen. */
  public static final int REGISTERS_FOR_COPIED_BYTES = 32;

  /**
   * The most phis at one join, times its predecessors. Further variables stay in memory, where most
   * would be spilled anyway, so that code does not grow with the product. Chosen.
   */
  public static final int PHI_ENTRIES_AT_JOIN = 1 << 16;

  private Costs() {}
}
