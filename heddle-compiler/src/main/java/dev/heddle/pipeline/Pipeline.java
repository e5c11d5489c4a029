package dev.heddle.pipeline;

import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Unroll;
import dev.heddle.opt.flow.BypassJoins;
import dev.heddle.opt.flow.EndAfterNoReturn;
import dev.heddle.opt.flow.FlattenBranches;
import dev.heddle.opt.flow.FoldIntoPhis;
import dev.heddle.opt.flow.MergeJoins;
import dev.heddle.opt.flow.ShareCommonCode;
import dev.heddle.opt.flow.SwitchesToValues;
import dev.heddle.opt.flow.UseConditions;
import dev.heddle.opt.inline.Inliner;
import dev.heddle.opt.loop.ChainAddresses;
import dev.heddle.opt.loop.HoistInvariants;
import dev.heddle.opt.loop.KeepInRegisters;
import dev.heddle.opt.loop.RotateLoops;
import dev.heddle.opt.loop.ShortenLoops;
import dev.heddle.opt.loop.TidyCounters;
import dev.heddle.opt.loop.UnrollFully;
import dev.heddle.opt.loop.UnrollPartly;
import dev.heddle.opt.memory.CopyWrittenParameters;
import dev.heddle.opt.memory.DeadStores;
import dev.heddle.opt.memory.InvariantLoads;
import dev.heddle.opt.memory.NarrowSharedAddresses;
import dev.heddle.opt.memory.RaiseAlignments;
import dev.heddle.opt.memory.Vectorize;
import dev.heddle.opt.scalar.DeadCode;
import dev.heddle.opt.scalar.Divisions;
import dev.heddle.opt.scalar.PlainArithmetic;
import dev.heddle.opt.scalar.Simplify;
import dev.heddle.opt.scalar.SplitOffsets;
import dev.heddle.opt.slots.PassInPlace;
import dev.heddle.opt.slots.SplitAggregates;
import dev.heddle.opt.slots.SplitSlots;
import dev.heddle.opt.space.InferSpaces;
import dev.heddle.opt.space.ParameterSpaces;
import dev.heddle.target.Settings;
import dev.heddle.transform.CleanControlFlow;

/** The passes that one function goes through, in order. None repeats until nothing changes. */
public final class Pipeline {
  private static final int SETTLING_ROUNDS = 3;

  /** Each round unrolls one level of a loop nest. */
  private static final int UNROLLING_ROUNDS = 8;

  private final Function function;
  private final Body body;
  private final PassLog log;
  private final boolean enabled;

  /**
   * Whether it has code that no optimiser has shaped. Other code gains nothing from most passes.
   */
  private boolean fresh;

  public Pipeline(Function function, Settings settings, PassLog log) {
    this.function = function;
    this.log = log;
    body = function.body();
    enabled = settings.level() > 0 && !function.hasAny(Attribute.OPT_NONE);
  }

  Function function() {
    return function;
  }

  /** What lowering needs, at every level. */
  void cleanUp() {
    EndAfterNoReturn.run(body);
    cleanControlFlow();
  }

  /**
   * What does not depend on the caller. A function is inlined as this leaves it.
   *
   * @param raw whether the module's loops are as its front end wrote them
   */
  void optimize(Inliner inliner, boolean raw) {
    cleanUp();
    if (!enabled) {
      return;
    }
    ran(Pass.SPLIT_AGGREGATES, SplitAggregates.run(body));
    fresh = splitSlots() || raw;
    fresh |= inline(inliner);
    settle();
    // Folding may have made indirect calls direct.
    if (fresh && inline(inliner)) {
      settle();
    }
    if (fresh || SplitSlots.hasSlots(body) || asksForUnrolling()) {
      optimizeLoops(raw);
    }
    if (fresh && ran(Pass.PASS_IN_PLACE, PassInPlace.run(body))) {
      splitSlots();
    }
    ran(Pass.DEAD_STORES, DeadStores.run(body));
    ran(Pass.DEAD_CODE, DeadCode.run(body));
  }

  /** What is only worth doing, or only right, once no caller will inline the function. */
  void specialize(ParameterSpaces parameters, boolean raw) {
    if (!enabled) {
      return;
    }
    if (CopyWrittenParameters.run(body) && splitSlots()) {
      settle();
    }
    ran(Pass.INFER_SPACES, InferSpaces.run(body, parameters));
    if (fresh) {
      ran(Pass.PLAIN_ARITHMETIC, PlainArithmetic.run(body));
      settle();
      mergeBranches();
      ran(Pass.HOIST_INVARIANTS, HoistInvariants.run(body));
      ran(Pass.KEEP_IN_REGISTERS, KeepInRegisters.run(body));
    }
    if (raw || asksForUnrolling()) {
      ran(Pass.UNROLL_PARTLY, UnrollPartly.run(body, raw));
    }
  }

  private boolean asksForUnrolling() {
    for (int block = 0; block < body.blockCount(); block++) {
      if (Unroll.isWanted(body.unroll(block))) {
        return true;
      }
    }
    return false;
  }

  private void cleanControlFlow() {
    ran(Pass.CLEAN_CONTROL_FLOW, CleanControlFlow.run(body));
  }

  private boolean inline(Inliner inliner) {
    if (!ran(Pass.INLINE, inliner.run(body))) {
      return false;
    }
    cleanControlFlow();
    splitSlots();
    return true;
  }

  private boolean splitSlots() {
    return ran(Pass.SPLIT_SLOTS, SplitSlots.run(body));
  }

  /** Lets the scalar and the structural passes each use what the others found, a few times. */
  private void settle() {
    int round = 0;
    do {
      ran(Pass.SIMPLIFY, Simplify.run(body));
    } while (fresh && restructure() && ++round < SETTLING_ROUNDS);
  }

  /** Returns whether it may have left something to simplify. */
  private boolean restructure() {
    boolean changed = ran(Pass.USE_CONDITIONS, UseConditions.run(body));
    ran(Pass.DEAD_CODE, DeadCode.run(body));
    cleanControlFlow();
    changed |= ran(Pass.BYPASS_JOINS, BypassJoins.run(body));
    changed |= ran(Pass.FOLD_INTO_PHIS, FoldIntoPhis.run(body));
    ran(Pass.SHARE_COMMON_CODE, ShareCommonCode.run(body));
    changed |= ran(Pass.SWITCHES_TO_VALUES, SwitchesToValues.run(body));
    changed |= ran(Pass.FLATTEN_BRANCHES, FlattenBranches.run(body, false));
    changed |= splitSlots();
    return changed;
  }

  /** This merges the exits of loops too, so it comes after full unrolling. */
  private void mergeBranches() {
    ran(Pass.MERGE_JOINS, MergeJoins.run(body));
    if (ran(Pass.FLATTEN_BRANCHES, FlattenBranches.run(body, true))) {
      ran(Pass.FLATTEN_BRANCHES, FlattenBranches.run(body, true));
    }
  }

  private void optimizeLoops(boolean raw) {
    if (fresh && ran(Pass.ROTATE_LOOPS, RotateLoops.run(body))) {
      settle();
    }
    UnrollFully unroller = new UnrollFully(body, raw);
    for (int round = 0; round < UNROLLING_ROUNDS; round++) {
      if (fresh) {
        ran(Pass.HOIST_INVARIANTS, HoistInvariants.run(body));
      }
      if (!ran(Pass.UNROLL_FULLY, unroller.run())) {
        break;
      }
      fresh = true;
      splitSlots();
      settle();
    }
    if (ran(Pass.SHORTEN_LOOPS, ShortenLoops.run(body))) {
      settle();
    }
  }

  /** What needs the whole of a function that will be emitted. */
  public void prepareForLowering() {
    if (enabled) {
      ran(Pass.INVARIANT_LOADS, InvariantLoads.run(body));
      ran(Pass.RAISE_ALIGNMENTS, RaiseAlignments.run(body));
    }
  }

  /** Cleans up after lowering, and shapes addresses and accesses for ptxas. */
  public void tidy() {
    if (enabled) {
      ran(Pass.DIVISIONS, Divisions.run(body));
      ran(Pass.SPLIT_OFFSETS, SplitOffsets.run(body));
      ran(Pass.TIDY_COUNTERS, TidyCounters.run(body));
      ran(Pass.SIMPLIFY, Simplify.run(body));
      ran(Pass.CHAIN_ADDRESSES, ChainAddresses.run(body));
      ran(Pass.VECTORIZE, Vectorize.run(body));
      ran(Pass.NARROW_SHARED_ADDRESSES, NarrowSharedAddresses.run(body));
    }
    ran(Pass.DEAD_CODE, DeadCode.run(body));
  }

  private boolean ran(Pass pass, boolean changed) {
    log.ran(pass, function);
    return changed;
  }
}
