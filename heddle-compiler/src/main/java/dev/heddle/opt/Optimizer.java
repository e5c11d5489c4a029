package dev.heddle.opt;

import static java.util.Objects.requireNonNull;

import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Pass;
import dev.heddle.ir.PassLog;
import dev.heddle.opt.inline.Inliner;
import dev.heddle.opt.inline.RemoveUnusedGlobals;
import dev.heddle.opt.memory.AlignSharedArrays;
import dev.heddle.opt.space.ParameterSpaces;
import dev.heddle.target.Settings;
import dev.heddle.util.Workers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Optimises a linked module's functions, callees before their callers. */
public final class Optimizer {
  private Optimizer() {}

  public static void run(IrModule module, Settings settings, Workers workers, PassLog log) {
    boolean raw = settings.level() > 0 && RawInput.test(module);
    Map<Function, Pipeline> pipelines = new HashMap<>();
    for (Function function : module.definitions()) {
      pipelines.put(function, new Pipeline(function, settings, log));
    }
    Inliner inliner = new Inliner(module);
    log.ran(Pass.INLINE, module);
    for (List<Function> wave : inliner.waves()) {
      workers.forEach(
          wave,
          function -> {
            requireNonNull(pipelines.get(function)).optimize(inliner, raw);
            function.body().setAside();
          });
      inliner.finish(wave);
    }
    RemoveUnusedGlobals.run(module, raw);
    log.ran(Pass.REMOVE_UNUSED, module);
    if (settings.level() > 0) {
      AlignSharedArrays.run(module);
    }
    ParameterSpaces parameters = new ParameterSpaces(module);
    workers.forEach(
        module.definitions(),
        function -> {
          requireNonNull(pipelines.get(function)).specialize(parameters, raw);
          function.body().setAside();
        });
  }
}
