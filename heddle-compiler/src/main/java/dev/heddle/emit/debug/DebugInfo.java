package dev.heddle.emit.debug;

import dev.heddle.diag.CompileError;
import dev.heddle.emit.debug.Homes.Symbol;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Metadata.Kind;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The debug information of a module. Its methods are called in the order in which they stand, from
 * one thread; only the traces are filled in parallel.
 */
public final class DebugInfo {
  /** Copies a range of a function's text to the output. */
  public interface Copier {
    void copy(int start, int end);
  }

  private static final long LARGEST = 1 << 28;

  /** If one unit asks for DWARF, all get it: any function may hold inlined code of that one. */
  private final Set<Metadata> dwarfUnits = new LinkedHashSet<>();

  private final List<Trace> traces = new ArrayList<>();
  private final SourceFiles files = new SourceFiles();
  private final LineTable lines;
  private final @Nullable Dwarf dwarf;

  public DebugInfo(IrModule module, Target target) {
    boolean anyIsFull = module.compileUnits().stream().anyMatch(Metadata::isFullUnit);
    for (Metadata unit : module.compileUnits()) {
      if (anyIsFull && unit.has(Field.EMISSION_KIND)) {
        dwarfUnits.add(unit);
      }
    }
    lines = new LineTable(files, isFull(), target.allows(Feature.INLINED_AT));
    dwarf = isFull() ? new Dwarf(files) : null;
  }

  /** Whether there is DWARF, which ptxas keeps right only by not optimising. */
  public boolean isFull() {
    return !dwarfUnits.isEmpty();
  }

  /** What the printer of a function must fill in; null if the function has no debug information. */
  public @Nullable Trace trace(Function function, int index, String symbol) {
    Metadata subprogram = function.subprogram();
    if (subprogram == null
        || subprogram.kind() != Kind.SUBPROGRAM
        || !(subprogram.get(Field.UNIT) instanceof Metadata unit)
        || !unit.has(Field.EMISSION_KIND)) {
      return null;
    }
    traces.add(new Trace(function.body(), index, symbol, subprogram, dwarfUnits.contains(unit)));
    return traces.getLast();
  }

  /** Builds the DWARF, given the memory of each global variable expression that has any. */
  public void describe(Map<Metadata, Symbol> globals) {
    if (dwarf != null) {
      dwarf.describe(dwarfUnits, traces, globals);
    }
  }

  /** Writes a function's code with its source locations, and with the labels that DWARF names. */
  public void annotate(Trace trace, Copier code, Directives out) {
    lines.beginFunction();
    BitSet labels = trace.labels();
    int label = labels.nextSetBit(0);
    int step = 0;
    int done = 0;
    while (step < trace.steps() || label >= 0) {
      boolean labelFirst = label >= 0 && (step == trace.steps() || label <= trace.place(step));
      // ptxas takes the first .loc for the function's own.
      if (labelFirst && step > 0) {
        code.copy(done, label);
        done = label;
        out.codeLabel(trace.function(), label);
        label = labels.nextSetBit(label + 1);
      } else {
        code.copy(done, trace.place(step));
        done = trace.place(step);
        lines.moveTo(trace.location(step++), out);
      }
    }
    code.copy(done, trace.size());
  }

  /** Whether any function was given inlining positions, which need {@link Feature#INLINED_AT}. */
  public boolean hasInlining() {
    return lines.hasInlining();
  }

  /** Writes the files and the sections, which end the module. */
  public void finish(Directives out) {
    files.write(out);
    lines.writeNames(out);
    if (dwarf != null) {
      dwarf.write(out);
    }
  }

  /** Types that share long lists of members could otherwise grow with the square of the input. */
  static void checkSize(long bytes) {
    if (bytes > LARGEST) {
      throw new CompileError(
          "the debug information is larger than the limit of 256 MiB; ask for line tables only");
    }
  }
}
