package dev.heddle.pipeline;

import java.util.Locale;

/** The steps of a compilation, as {@code --print-after} and {@code --time-passes} name them. */
public enum Pass {
  READ,
  VERIFY,
  EXPAND,
  LINK,
  CONSTRUCTORS,
  RESOLVE_ALIASES,
  CALLED_KERNELS,
  CLEAN_CONTROL_FLOW,
  INLINE,
  SPLIT_AGGREGATES,
  SPLIT_SLOTS,
  SIMPLIFY,
  DEAD_CODE,
  DEAD_STORES,
  PASS_IN_PLACE,
  USE_CONDITIONS,
  BYPASS_JOINS,
  MERGE_JOINS,
  FOLD_INTO_PHIS,
  SHARE_COMMON_CODE,
  SWITCHES_TO_VALUES,
  FLATTEN_BRANCHES,
  ROTATE_LOOPS,
  HOIST_INVARIANTS,
  UNROLL_FULLY,
  SHORTEN_LOOPS,
  KEEP_IN_REGISTERS,
  REMOVE_UNUSED,
  INFER_SPACES,
  PLAIN_ARITHMETIC,
  UNROLL_PARTLY,
  INVARIANT_LOADS,
  RAISE_ALIGNMENTS,
  LOWER,
  DIVISIONS,
  SPLIT_OFFSETS,
  TIDY_COUNTERS,
  CHAIN_ADDRESSES,
  VECTORIZE,
  NARROW_SHARED_ADDRESSES,
  EMIT;

  /** The name on the command line, such as {@code dead-code}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
