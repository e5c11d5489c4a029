package dev.heddle.emit.debug;

import dev.heddle.emit.debug.Directives.Section;
import dev.heddle.emit.debug.Homes.Symbol;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Metadata.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the DWARF sections of a module, one compile unit after another. */
final class Dwarf {
  private final SourceFiles files;
  private final Lists locations = new Lists(Section.LOCATIONS);
  private final Lists ranges = new Lists(Section.RANGES);
  private final InfoWriter info = new InfoWriter();
  private final Set<Metadata> abstracts = new HashSet<>();
  private final Map<@Nullable Metadata, List<Trace>> functions = new HashMap<>();

  /** The globals whose entry in the unit in hand has a location. */
  private final Set<Die> located = new HashSet<>();

  Dwarf(SourceFiles files) {
    this.files = files;
  }

  /**
   * @param symbols the memory of each global variable expression that still has any
   */
  void describe(Set<Metadata> units, List<Trace> traces, Map<Metadata, Symbol> symbols) {
    survey(traces);
    boolean isFirst = true;
    for (Metadata unit : units) {
      Die die = describeUnit(unit, symbols);
      // Linking leaves many units that tell nothing, but ptxas needs one.
      if (isFirst || !die.children.isEmpty()) {
        info.add(die);
      }
      isFirst = false;
    }
  }

  void write(Directives out) {
    info.write(out);
    locations.write(out);
    ranges.write(out);
  }

  /** Sorts functions by unit, and finds the subprograms that are inlined or have two bodies. */
  private void survey(List<Trace> traces) {
    Set<Metadata> defined = new HashSet<>();
    for (Trace trace : traces) {
      Scopes scopes = trace.scopes();
      if (scopes != null) {
        Metadata unit = trace.subprogram().node(Field.UNIT);
        functions.computeIfAbsent(unit, _ -> new ArrayList<>()).add(trace);
        if (!defined.add(trace.subprogram())) {
          abstracts.add(trace.subprogram());
        }
        for (SourceScope scope : scopes.all()) {
          if (scope.isInlinedCall()) {
            abstracts.add(scope.node);
          }
        }
      }
    }
  }

  private Die describeUnit(Metadata unit, Map<Metadata, Symbol> symbols) {
    Entries entries = new Entries(unit, files, info.abbreviations());
    CodeEntries code = new CodeEntries(entries, files, abstracts, locations, ranges);
    located.clear();
    for (Metadata global : unit.nodes(Field.GLOBALS)) {
      addGlobal(global, symbols.get(global), entries);
    }
    for (Field list : new Field[] {Field.ENUMS, Field.RETAINED_TYPES, Field.IMPORTS}) {
      unit.nodes(list).forEach(entries::of);
    }
    for (Trace trace : functions.getOrDefault(unit, List.of())) {
      Scopes scopes = trace.scopes();
      if (scopes != null) {
        code.describe(trace, scopes);
      }
    }
    new Declarations(entries, abstracts).describeAll();
    return entries.unit();
  }

  private void addGlobal(Metadata binding, @Nullable Symbol symbol, Entries entries) {
    Metadata variable = binding.node(Field.VARIABLE);
    if (variable == null || variable.kind() != Kind.GLOBAL_VARIABLE) {
      return;
    }
    Die die = entries.of(variable);
    Expression expression = new Expression(binding.node(Field.EXPRESSION));
    if (!expression.isUnderstood() || expression.endBit() != Expression.WHOLE) {
      return;
    }
    Long constant = expression.constant();
    if (constant != null && located.add(die)) {
      TypeEntries.constant(die, At.CONSTANT, constant, variable.node(Field.TYPE));
    } else if (symbol != null && !expression.isValue() && located.add(die)) {
      Location.at(symbol, expression, true).addTo(die);
    }
  }
}
