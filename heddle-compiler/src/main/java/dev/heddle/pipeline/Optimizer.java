package dev.heddle.pipeline;

import static java.util.Objects.requireNonNull;

import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.opt.globals.AlignSharedArrays;
import dev.heddle.opt.globals.RemoveUnusedGlobals;
import dev.heddle.opt.inline.Inliner;
import dev.heddle.opt.space.ParameterSpaces;
import dev.heddle.target.Settings;
import dev.heddle.util.Workers;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Optimises a linked module's functions, callees before their callers. */
public final class Optimizer {
  private final IrModule module;
  private final Workers workers;
  private final PassLog log;

  /** By the index of the function in the module. */
  private @Nullable Pipeline[] pipelines;

  private Optimizer(IrModule module, Settings settings, Workers workers, PassLog log) {
    this.module = module;
    this.workers = workers;
    this.log = log;
    pipelines = new Pipeline[module.globals().size()];
    for (Function function : module.definitions()) {
      pipelines[module.indexOf(function)] = new Pipeline(function, settings, log);
    }
  }

  public static void run(IrModule module, Settings settings, Workers workers, PassLog log) {
    Optimizer optimizer = new Optimizer(module, settings, workers, log);
    if (settings.level() == 0) {
      optimizer.forEach(module.definitions(), Pipeline::cleanUp);
      optimizer.removeUnused(false);
    } else {
      optimizer.optimize(Maturity.of(module));
    }
  }

  private void optimize(Maturity maturity) {
    boolean raw = maturity != Maturity.OPTIMIZED;
    Inliner inliner = new Inliner(module);
    log.ran(Pass.INLINE, module);
    for (List<Function> wave : inliner.waves()) {
      forEach(wave, pipeline -> pipeline.optimize(inliner, raw));
      inliner.finish(wave);
    }
    removeUnused(maturity == Maturity.RAW);
    AlignSharedArrays.run(module);
    ParameterSpaces parameters = new ParameterSpaces(module);
    forEach(module.definitions(), pipeline -> pipeline.specialize(parameters, raw));
  }

  private void removeUnused(boolean thorough) {
    if (RemoveUnusedGlobals.run(module, thorough)) {
      renumberPipelines();
    }
    log.ran(Pass.REMOVE_UNUSED, module);
  }

  private void renumberPipelines() {
    @Nullable Pipeline[] old = pipelines;
    pipelines = new Pipeline[module.globals().size()];
    for (Pipeline pipeline : old) {
      int index = pipeline == null ? -1 : module.indexOf(pipeline.function());
      if (index >= 0) {
        pipelines[index] = pipeline;
      }
    }
  }

  private void forEach(List<Function> functions, Consumer<Pipeline> stage) {
    workers.forEach(
        functions,
        function -> {
          stage.accept(requireNonNull(pipelines[module.indexOf(function)]));
          function.body().setAside();
        });
  }
}
