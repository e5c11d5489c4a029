package dev.heddle.emit;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Global;
import dev.heddle.target.Feature;
import dev.heddle.target.Requirement;
import dev.heddle.target.Target;
import java.util.ArrayList;
import java.util.List;

/** What a piece of PTX needs from the module around it: a version, and symbols declared earlier. */
final class Needs {
  private final Target target;
  private final List<Global> symbols = new ArrayList<>();
  private int ptx;

  Needs(Target target) {
    this.target = target;
    ptx = target.ptx();
  }

  int ptx() {
    return ptx;
  }

  /** The symbols that it names, with repeats. */
  List<Global> symbols() {
    return symbols;
  }

  void symbol(Global symbol) {
    symbols.add(symbol);
  }

  /** Raises the version for a feature, or fails with the option that {@code user} would need. */
  void feature(Feature feature, String user) {
    if (!target.allows(feature)) {
      throw new CompileError(user + " " + feature.requirement().explain(target));
    }
    allowed(feature.requirement());
  }

  /** Raises the version for something that the target is known to allow. */
  void allowed(Requirement requirement) {
    ptx = Math.max(ptx, target.ptxFor(requirement));
  }
}
