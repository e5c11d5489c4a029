package dev.heddle.pipeline;

import static dev.heddle.pipeline.Pass.ASSUMED_CONDITIONS;
import static dev.heddle.pipeline.Pass.BYPASS_DIVISIONS;
import static dev.heddle.pipeline.Pass.BYPASS_JOINS;
import static dev.heddle.pipeline.Pass.CHAIN_BRANCHES;
import static dev.heddle.pipeline.Pass.CHOOSE_LOADS;
import static dev.heddle.pipeline.Pass.CLEAN_CONTROL_FLOW;
import static dev.heddle.pipeline.Pass.COPY_WRITTEN_PARAMETERS;
import static dev.heddle.pipeline.Pass.DEAD_CODE;
import static dev.heddle.pipeline.Pass.DEAD_STORES;
import static dev.heddle.pipeline.Pass.DIVISIONS;
import static dev.heddle.pipeline.Pass.END_AFTER_NO_RETURN;
import static dev.heddle.pipeline.Pass.FLATTEN_BRANCHES;
import static dev.heddle.pipeline.Pass.FOLD_INTO_PHIS;
import static dev.heddle.pipeline.Pass.GROUP_LOADS;
import static dev.heddle.pipeline.Pass.HOIST_ARGUMENTS;
import static dev.heddle.pipeline.Pass.HOIST_INVARIANTS;
import static dev.heddle.pipeline.Pass.INFER_SPACES;
import static dev.heddle.pipeline.Pass.INLINE;
import static dev.heddle.pipeline.Pass.INVARIANT_COPIES;
import static dev.heddle.pipeline.Pass.INVARIANT_LOADS;
import static dev.heddle.pipeline.Pass.KEEP_IN_REGISTERS;
import static dev.heddle.pipeline.Pass.LOWER;
import static dev.heddle.pipeline.Pass.LOWER_ACCESSES;
import static dev.heddle.pipeline.Pass.LOWER_ATOMICS;
import static dev.heddle.pipeline.Pass.LOWER_BY_VALUE;
import static dev.heddle.pipeline.Pass.LOWER_CALLS;
import static dev.heddle.pipeline.Pass.LOWER_COPIES;
import static dev.heddle.pipeline.Pass.LOWER_INTEGERS;
import static dev.heddle.pipeline.Pass.LOWER_OPERATIONS;
import static dev.heddle.pipeline.Pass.LOWER_VARIADICS;
import static dev.heddle.pipeline.Pass.LOWER_VECTORS;
import static dev.heddle.pipeline.Pass.MERGE_JOINS;
import static dev.heddle.pipeline.Pass.NARROW_SHARED_ADDRESSES;
import static dev.heddle.pipeline.Pass.OPTIMIZE;
import static dev.heddle.pipeline.Pass.PASS_IN_PLACE;
import static dev.heddle.pipeline.Pass.PEEL_LOOPS;
import static dev.heddle.pipeline.Pass.PLAIN_ARITHMETIC;
import static dev.heddle.pipeline.Pass.RAISE_ALIGNMENTS;
import static dev.heddle.pipeline.Pass.REBASE_ADDRESSES;
import static dev.heddle.pipeline.Pass.ROTATE_LOOPS;
import static dev.heddle.pipeline.Pass.SHARE_COMMON_CODE;
import static dev.heddle.pipeline.Pass.SHORTEN_LOOPS;
import static dev.heddle.pipeline.Pass.SIMPLIFY;
import static dev.heddle.pipeline.Pass.SPLIT_AGGREGATES;
import static dev.heddle.pipeline.Pass.SPLIT_OFFSETS;
import static dev.heddle.pipeline.Pass.SPLIT_PARAMETERS;
import static dev.heddle.pipeline.Pass.SPLIT_SLOTS;
import static dev.heddle.pipeline.Pass.SWITCHES_TO_VALUES;
import static dev.heddle.pipeline.Pass.TIDY_COUNTERS;
import static dev.heddle.pipeline.Pass.UNROLL_FULLY;
import static dev.heddle.pipeline.Pass.UNROLL_PARTLY;
import static dev.heddle.pipeline.Pass.USE_ASSUMPTIONS;
import static dev.heddle.pipeline.Pass.USE_CONDITIONS;
import static dev.heddle.pipeline.Pass.VECTORIZE;
import static dev.heddle.pipeline.Step.all;
import static dev.heddle.pipeline.Step.quietly;
import static dev.heddle.pipeline.Step.repeat;
import static dev.heddle.pipeline.Step.when;

import java.util.ArrayList;
import java.util.List;

/** The order of the passes on a function. Each runs only if the condition in its row holds. */
public final class Schedule {
  private static final int SETTLING_ROUNDS = 3;

  /** Each round unrolls one level of a loop nest. */
  private static final int UNROLLING_ROUNDS = 8;

  /** Lets the passes on values and those on branches each use what the others found. */
  private static final Step SETTLE =
      repeat(
          SETTLING_ROUNDS,
          quietly(SIMPLIFY),
          when(
              When.NEW_CODE,
              all(HOIST_ARGUMENTS, USE_CONDITIONS, quietly(DEAD_CODE, CLEAN_CONTROL_FLOW)),
              all(BYPASS_JOINS, FOLD_INTO_PHIS, quietly(SHARE_COMMON_CODE)),
              all(SWITCHES_TO_VALUES, FLATTEN_BRANCHES, SPLIT_SLOTS)));

  private static final Step CLEAN_UP = all(END_AFTER_NO_RETURN, CLEAN_CONTROL_FLOW);
  private static final Step INLINING = INLINE.then(SPLIT_SLOTS);

  /** What does not depend on the caller. */
  private static final Step BOTTOM_UP =
      when(
          When.O1,
          all(SPLIT_AGGREGATES, SPLIT_SLOTS, INLINING, SETTLE),
          when(When.NEW_CODE, INLINING.then(SETTLE)), // Folding may have made calls direct.
          ROTATE_LOOPS.then(SETTLE),
          repeat(
              UNROLLING_ROUNDS, quietly(HOIST_INVARIANTS), UNROLL_FULLY.then(SPLIT_SLOTS, SETTLE)),
          SHORTEN_LOOPS.then(SETTLE),
          all(PASS_IN_PLACE.then(SPLIT_SLOTS), DEAD_STORES, DEAD_CODE));

  /** What is only worth doing, or only right, once no caller will inline the function. */
  private static final Step INLINED =
      all(
          ASSUMED_CONDITIONS,
          USE_ASSUMPTIONS.then(when(When.O1, DEAD_CODE, SETTLE)),
          all(COPY_WRITTEN_PARAMETERS.then(SPLIT_PARAMETERS.then(SETTLE)), INFER_SPACES),
          INVARIANT_LOADS,
          when(When.NEW_CODE, PLAIN_ARITHMETIC, SETTLE, CHOOSE_LOADS.then(SETTLE)),
          PEEL_LOOPS.then(SETTLE),
          // These merge a loop's exits and so hide its counter, which full unrolling needed.
          all(SWITCHES_TO_VALUES, MERGE_JOINS, CHAIN_BRANCHES.then(CHAIN_BRANCHES)),
          all(HOIST_INVARIANTS, KEEP_IN_REGISTERS, UNROLL_PARTLY),
          RAISE_ALIGNMENTS);

  /** Each step may leave work for those after it. */
  private static final Step LOWERING =
      all(
          all(LOWER_ATOMICS, LOWER_VARIADICS, LOWER_COPIES, LOWER_CALLS, LOWER_BY_VALUE),
          all(LOWER_ACCESSES, LOWER_VECTORS, LOWER_OPERATIONS, LOWER_INTEGERS, LOWER));

  /** Narrowing is last, since the alias analysis cannot follow a narrowed address. */
  private static final Step LOWERED =
      all(
          INVARIANT_COPIES,
          all(DIVISIONS, REBASE_ADDRESSES.then(DEAD_CODE)),
          all(SPLIT_OFFSETS, TIDY_COUNTERS, when(When.O2, SIMPLIFY)),
          all(VECTORIZE, BYPASS_DIVISIONS, GROUP_LOADS, NARROW_SHARED_ADDRESSES));

  public static final Schedule STANDARD = new Schedule(BOTTOM_UP, INLINED, LOWERED);

  final Step bottomUp;
  final Step inlined;
  final Step lowered;

  private Schedule(Step bottomUp, Step inlined, Step lowered) {
    this.bottomUp = all(CLEAN_UP, bottomUp);
    this.inlined = all(inlined, USE_ASSUMPTIONS, OPTIMIZE);
    this.lowered = all(LOWERING, lowered, DEAD_CODE);
  }

  /**
   * What {@code -O0} runs, and the named passes whatever their conditions. Each goes in the first
   * phase that it and those before it allow.
   *
   * @throws IllegalArgumentException if a pass is unknown, or cannot run at its place in the list
   */
  public static Schedule of(List<String> names) {
    List<List<Step>> lists = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    int list = 0;
    for (String name : names) {
      Pass pass = Pass.movable(name);
      if (list > pass.phase.last) {
        throw new IllegalArgumentException(
            "the pass '" + name + "' belongs to an earlier phase than one that is named before it");
      }
      list = Math.max(list, pass.phase.first);
      lists.get(list).add(job -> job.run(pass));
    }
    Step[] steps = lists.stream().map(each -> all(each.toArray(Step[]::new))).toArray(Step[]::new);
    return new Schedule(steps[0], steps[1], steps[2]);
  }
}
