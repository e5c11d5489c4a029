package dev.heddle.opt;

import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Pass;
import dev.heddle.ir.PassLog;
import dev.heddle.opt.inline.Inliner;
import dev.heddle.opt.inline.RemoveUnusedGlobals;
import dev.heddle.target.Settings;
import dev.heddle.util.Workers;
import java.util.List;

/** Optimises a linked module's functions, callees before their callers. */
public final class Optimizer {
  private Optimizer() {}

  public static void run(IrModule module, Settings settings, Workers workers, PassLog log) {
    Inliner inliner = new Inliner(module);
    log.ran(Pass.INLINE, module);
    for (List<Function> wave : inliner.waves()) {
      workers.forEach(wave, function -> new Pipeline(function, settings, log).optimize(inliner));
      inliner.finish(wave);
    }
    RemoveUnusedGlobals.run(module, false);
    log.ran(Pass.REMOVE_UNUSED, module);
  }
}
