package dev.heddle.pipeline;

import dev.heddle.analysis.Verifier;
import dev.heddle.diag.CompileError;
import dev.heddle.diag.Sources;
import dev.heddle.expand.Expander;
import dev.heddle.expand.FastFunctions;
import dev.heddle.expand.OptionalFusions;
import dev.heddle.intrinsic.Reflection;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.opt.scalar.Simplify;
import dev.heddle.opt.slots.SplitSlots;
import dev.heddle.target.Settings;
import dev.heddle.target.Target;
import dev.heddle.transform.CleanControlFlow;
import java.util.function.Consumer;

/** Readies each body as the linker reaches it, and leaves in it only the calls that can happen. */
public final class Preparation implements Consumer<Function> {
  private final IrModule module;
  private final Target target;
  private final Settings settings;
  private final Sources sources;
  private final PassLog log;
  private final Reflection reflection;

  public Preparation(
      IrModule module, Target target, Settings settings, Sources sources, PassLog log) {
    this.module = module;
    this.target = target;
    this.settings = settings;
    this.sources = sources;
    this.log = log;
    reflection = new Reflection(module, target, settings);
  }

  @Override
  public void accept(Function function) {
    log.spent(Pass.LINK);
    try {
      read(function);
      expand(function);
    } catch (CompileError error) {
      throw error.at(function.position(), function.name());
    }
  }

  private void read(Function function) {
    Body body = function.body();
    log.ran(Pass.READ, function);
    if (settings.flushSubnormals() && !function.hasAny(Attribute.OWN_DENORMAL_MODE)) {
      function.setAttributes(function.attributes() | Attribute.FLUSH_F32);
    }
    if (Verifier.verify(body, sources).size() < body.blockCount()) {
      // Unreachable code need not be in SSA form, so no other pass may see it.
      CleanControlFlow.run(body);
    }
    log.ran(Pass.VERIFY, function);
  }

  private void expand(Function function) {
    Body body = function.body();
    OptionalFusions.run(body, settings);
    log.ran(Pass.OPTIONAL_FUSIONS, function);
    if (reflection.resolve(body)) {
      // At every level, since the side not taken may be invalid on this target.
      Simplify.run(body);
      CleanControlFlow.run(body);
    }
    if (Expander.awaitsFolding(body)) {
      SplitSlots.run(body);
      Simplify.run(body);
      CleanControlFlow.run(body);
    }
    log.ran(Pass.REFLECT, function);
    if (settings.fastFunctions()) {
      FastFunctions.run(body, target);
      log.ran(Pass.FAST_MATH, function);
    }
    Expander.run(module, function, target);
    log.ran(Pass.EXPAND, function);
    body.dropSmallAnalysis();
  }
}
