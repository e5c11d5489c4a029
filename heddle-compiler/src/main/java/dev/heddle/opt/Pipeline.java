package dev.heddle.opt;

import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Pass;
import dev.heddle.ir.PassLog;
import dev.heddle.opt.flow.CleanControlFlow;
import dev.heddle.opt.flow.EndAfterNoReturn;
import dev.heddle.opt.inline.Inliner;
import dev.heddle.opt.memory.DeadStores;
import dev.heddle.opt.memory.InvariantLoads;
import dev.heddle.opt.memory.Vectorize;
import dev.heddle.opt.scalar.DeadCode;
import dev.heddle.opt.scalar.Divisions;
import dev.heddle.opt.scalar.Simplify;
import dev.heddle.opt.scalar.SplitOffsets;
import dev.heddle.target.Settings;

/** The passes that one function goes through, in order. None repeats until nothing changes. */
public final class Pipeline {
  private final Function function;
  private final Body body;
  private final PassLog log;
  private final boolean enabled;

  public Pipeline(Function function, Settings settings, PassLog log) {
    this.function = function;
    this.log = log;
    body = function.body();
    enabled = settings.level() > 0 && !function.has(Attribute.OPT_NONE);
  }

  /** What does not depend on the caller. A function is inlined as this leaves it. */
  void optimize(Inliner inliner) {
    EndAfterNoReturn.run(body);
    ran(Pass.CLEAN_CONTROL_FLOW, CleanControlFlow.run(body));
    if (!enabled) {
      return;
    }
    if (ran(Pass.INLINE, inliner.run(body))) {
      ran(Pass.CLEAN_CONTROL_FLOW, CleanControlFlow.run(body));
    }
    ran(Pass.SIMPLIFY, Simplify.run(body));
    ran(Pass.DEAD_STORES, DeadStores.run(body));
    ran(Pass.DEAD_CODE, DeadCode.run(body));
  }

  /** What needs the whole of a function that will be emitted. */
  public void prepareForLowering() {
    if (enabled) {
      ran(Pass.INVARIANT_LOADS, InvariantLoads.run(body));
    }
  }

  /** Cleans up after lowering, and shapes addresses and accesses for ptxas. */
  public void tidy() {
    if (enabled) {
      ran(Pass.DIVISIONS, Divisions.run(body));
      ran(Pass.SPLIT_OFFSETS, SplitOffsets.run(body));
      ran(Pass.SIMPLIFY, Simplify.run(body));
      ran(Pass.VECTORIZE, Vectorize.run(body));
    }
    ran(Pass.DEAD_CODE, DeadCode.run(body));
  }

  private boolean ran(Pass pass, boolean changed) {
    log.ran(pass, function);
    return changed;
  }
}
