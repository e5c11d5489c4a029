package dev.heddle.emit.ptx;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.target.Feature;
import dev.heddle.target.PtxVersions;
import dev.heddle.target.Requirement;
import dev.heddle.target.Target;
import java.util.ArrayList;
import java.util.List;

/** What a piece of PTX needs from the module around it: a version, and symbols declared earlier. */
public final class Needs {
  private final Target target;
  private final List<Global> symbols = new ArrayList<>();
  private int ptx;
  private int removal = Requirement.NEVER;
  private String removed = "";

  public Needs(Target target) {
    this.target = target;
    ptx = target.ptx();
  }

  public int ptx() {
    return ptx;
  }

  /** The symbols that it names, with repeats. */
  public List<Global> symbols() {
    return symbols;
  }

  public void symbol(Global symbol) {
    symbols.add(symbol);
  }

  /** Raises the version for a feature, or fails with the option that {@code user} would need. */
  public void feature(Feature feature, String user) {
    target.require(feature, user);
    allowed(feature.requirement());
  }

  /** Notes text of assembly, which may use anything that the stated version has. */
  public void assembly() {
    ptx = Math.max(ptx, target.assemblyPtx());
  }

  /** Notes that what {@code user} prints is illegal from a version on. */
  public void removedAt(int version, String user) {
    if (version < removal) {
      removal = version;
      removed = user;
    }
  }

  /** Fails if the module's final version has removed something that this piece uses. */
  public void checkSurvives(int version, Function function) {
    if (version >= removal) {
      throw new CompileError(
          function.position(),
          function.name(),
          removed
              + " no longer exists in PTX "
              + PtxVersions.format(version)
              + ", which another part of the module needs; call "
              + Requirement.SUCCESSOR);
    }
  }

  /** Raises the version for something that the target is known to allow. */
  public void allowed(Requirement requirement) {
    ptx = Math.max(ptx, target.ptxFor(requirement));
  }
}
