package dev.heddle.pipeline;

import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.opt.Plan;
import dev.heddle.opt.inline.Inliner;
import dev.heddle.opt.loop.UnrollFully;
import dev.heddle.opt.space.ParameterSpaces;
import dev.heddle.target.Settings;
import dev.heddle.target.Target;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One function on its way through the passes. One thread at a time touches it. */
final class Job {
  private final Pipeline pipeline;
  private final Function function;
  private final int level;
  private final Set<Pass> changers = EnumSet.noneOf(Pass.class);
  private @Nullable UnrollFully unroller;

  Job(Pipeline pipeline, Function function) {
    this.pipeline = pipeline;
    this.function = function;
    level = function.hasAny(Attribute.OPT_NONE) ? 0 : plan().level();
  }

  /** Runs a pass whatever its condition, and returns whether it changed the function. */
  boolean run(Pass pass) {
    boolean changed = pass.action.test(this);
    if (changed) {
      changers.add(pass);
    }
    pipeline.log.ran(pass, function);
    return changed;
  }

  boolean wasChangedBy(Pass pass) {
    return changers.contains(pass);
  }

  int level() {
    return level;
  }

  Body body() {
    return function.body();
  }

  Plan plan() {
    return pipeline.plan;
  }

  Target target() {
    return pipeline.target;
  }

  Settings settings() {
    return pipeline.settings;
  }

  Inliner inliner() {
    return Objects.requireNonNull(pipeline.inliner);
  }

  ParameterSpaces parameterSpaces() {
    return Objects.requireNonNull(pipeline.parameterSpaces);
  }

  /** One for all rounds, so that they share its budget. */
  UnrollFully unroller() {
    if (unroller == null) {
      unroller = new UnrollFully(body(), plan());
    }
    return unroller;
  }
}
