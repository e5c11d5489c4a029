package dev.heddle.pipeline;

import dev.heddle.analysis.Invariants;
import dev.heddle.analysis.Verifier;
import dev.heddle.diag.CompileError;
import dev.heddle.diag.Sources;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.lower.LoweredRules;
import dev.heddle.target.Target;

/** {@code --verify-each}: checks the IR that each pass leaves. A failure is a bug in Heddle. */
public final class CheckingLog implements PassLog {
  private final PassLog log;
  private final Target target;
  private final Sources sources;

  public CheckingLog(PassLog log, Target target, Sources sources) {
    this.log = log;
    this.target = target;
    this.sources = sources;
  }

  @Override
  public void ran(Pass pass, Function function) {
    log.ran(pass, function);
    // What is wrong with a body that was just read is the input's fault.
    if (pass != Pass.READ) {
      check(pass, function.body());
    }
  }

  @Override
  public void ran(Pass pass, IrModule module) {
    log.ran(pass, module);
    // The emitter uses the bodies up.
    if (pass != Pass.EMIT) {
      module.definitions().forEach(function -> check(pass, function.body()));
    }
  }

  @Override
  public void spent(Pass pass) {
    log.spent(pass);
  }

  private void check(Pass pass, Body body) {
    body.markChecked();
    try {
      Verifier.verify(body, sources);
      Invariants.check(body);
      if (body.isLowered() && pass.phase != Phase.LOWERING) {
        new LoweredRules(body, target).check();
      }
    } catch (CompileError error) {
      String line = "line " + sources.place(error.position()).line();
      throw new IllegalStateException(
          "the pass "
              + pass.label()
              + " left invalid IR in "
              + body.function()
              + ", from "
              + line
              + ": "
              + error.reason(),
          error);
    }
    log.spent(Pass.VERIFY);
  }
}
