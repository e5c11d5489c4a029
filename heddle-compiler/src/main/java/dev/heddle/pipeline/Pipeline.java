package dev.heddle.pipeline;

import dev.heddle.analysis.CallGraph;
import dev.heddle.diag.CompileError;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.legalize.CalledKernels;
import dev.heddle.legalize.Constructors;
import dev.heddle.legalize.ResolveAliases;
import dev.heddle.legalize.SharedAddressTables;
import dev.heddle.opt.Plan;
import dev.heddle.opt.globals.AlignSharedArrays;
import dev.heddle.opt.globals.RemoveUnusedGlobals;
import dev.heddle.opt.inline.Inliner;
import dev.heddle.opt.space.ParameterSpaces;
import dev.heddle.target.Settings;
import dev.heddle.target.Target;
import dev.heddle.util.Workers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes a linked module through the passes: those on the whole of it, and a {@link Schedule}. */
public final class Pipeline {
  final Target target;
  final Settings settings;
  final Plan plan;
  final PassLog log;
  @Nullable Inliner inliner;
  @Nullable ParameterSpaces parameterSpaces;

  private final IrModule module;
  private final Schedule schedule;
  private final Workers workers;
  private final Map<Function, Job> jobs = new HashMap<>();

  public Pipeline(
      IrModule module,
      Target target,
      Settings settings,
      Effort effort,
      Workers workers,
      PassLog log) {
    this.module = module;
    this.target = target;
    this.settings = settings;
    this.workers = workers;
    this.log = log;
    schedule = effort.schedule();
    plan = effort.planFor(module);
    log.ran(Pass.PLAN, module);
  }

  /** Everything from the linked module up to lowering. */
  public void optimize() {
    legalize();
    for (Function function : module.definitions()) {
      jobs.put(function, new Job(this, function));
    }
    boolean standard = schedule == Schedule.STANDARD;
    if (standard && plan.level() == 0) {
      run(schedule.bottomUp, module.definitions());
      removeUnused(null);
    } else {
      optimizeBottomUp();
      // A table that went to a call or into a variable may now be read in plain sight.
      SharedAddressTables.run(module);
      log.ran(Pass.SHARED_ADDRESS_TABLES, module);
      if (standard) {
        AlignSharedArrays.run(module);
        log.ran(Pass.ALIGN_SHARED_ARRAYS, module);
      }
      parameterSpaces = new ParameterSpaces(module);
      log.ran(Pass.PARAMETER_SPACES, module);
    }
    run(schedule.inlined, module.definitions());
  }

  /** Leaves only what the emitter takes. */
  public void lower() {
    Step lowering =
        job -> {
          job.body().markLowered();
          return schedule.lowered.run(job);
        };
    run(lowering, module.definitions());
  }

  private void legalize() {
    Constructors.run(module);
    log.ran(Pass.CONSTRUCTORS, module);
    ResolveAliases.run(module, target);
    log.ran(Pass.RESOLVE_ALIASES, module);
    CalledKernels.run(module);
    log.ran(Pass.CALLED_KERNELS, module);
    SharedAddressTables.run(module);
    log.ran(Pass.SHARED_ADDRESS_TABLES, module);
  }

  private void optimizeBottomUp() {
    CallGraph graph = new CallGraph(module);
    inliner = new Inliner(module, graph);
    log.ran(Pass.CALL_GRAPH, module);
    for (List<Function> wave : graph.waves()) {
      run(schedule.bottomUp, wave);
      inliner.finish(wave);
      log.spent(Pass.INFER_ATTRIBUTES);
    }
    inliner = null;
    log.ran(Pass.INFER_ATTRIBUTES, module);
    removeUnused(function -> graph.references(function) > 0);
  }

  private void removeUnused(@Nullable Predicate<Function> wasUsed) {
    if (RemoveUnusedGlobals.run(module, wasUsed)) {
      jobs.keySet().removeIf(function -> module.indexOf(function) < 0);
    }
    log.ran(Pass.REMOVE_UNUSED, module);
  }

  private void run(Step step, List<Function> functions) {
    workers.forEach(
        functions,
        function -> {
          try {
            step.run(Objects.requireNonNull(jobs.get(function)));
            function.body().dropSmallAnalysis();
          } catch (CompileError error) {
            throw error.at(function.position(), function.name());
          }
        });
  }
}
