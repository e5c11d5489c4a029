package dev.heddle.print;

import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Unroll;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers and prints the metadata of a module: its flags, its loops' requests and its line table.
 * Of debug information it keeps the lines, in one unit, and neither types nor variables.
 */
final class MetadataPrinter {
  /** The module flags that a compilation reads. */
  private static final List<String> FLAGS =
      List.of("heddle-unoptimized", "nvvm-reflect-ftz", "nvvm-reflect-prec-sqrt");

  /** Scopes may form a cycle in damaged input. */
  private static final int DEEPEST_SCOPE = 1 << 12;

  private final List<String> nodes = new ArrayList<>();
  private final Map<String, String> byText = new HashMap<>();
  private final Map<Metadata, String> subprograms = new HashMap<>();
  private final Map<DebugLocation, String> inlinedCalls = new HashMap<>();
  private @Nullable String unit;

  /** Whether a function with this subprogram has a line table. */
  static boolean hasLines(@Nullable Metadata subprogram) {
    return subprogram != null
        && subprogram.get(Field.UNIT) instanceof Metadata unit
        && unit.has(Field.EMISSION_KIND);
  }

  String subprogram(Metadata function) {
    String known = subprograms.get(function);
    if (known == null) {
      String file = file(function);
      String linkageName = function.text(Field.LINKAGE_NAME);
      known =
          add(
              "distinct !DISubprogram(name: "
                  + Spelling.quoted(function.text(Field.NAME))
                  + (linkageName.isEmpty() ? "" : ", linkageName: " + Spelling.quoted(linkageName))
                  + (", file: " + file + ", line: " + function.number(Field.LINE))
                  + (", type: " + shared("!DISubroutineType(types: !{})"))
                  + (", scopeLine: " + function.number(Field.SCOPE_LINE))
                  + (", spFlags: DISPFlagDefinition, unit: " + unit(file) + ")"));
      subprograms.put(function, known);
    }
    return known;
  }

  String location(DebugLocation location) {
    Deque<DebugLocation> unnumbered = new ArrayDeque<>();
    DebugLocation call = location.inlinedAt();
    for (; call != null && !inlinedCalls.containsKey(call); call = call.inlinedAt()) {
      unnumbered.push(call);
    }
    for (DebugLocation outermost : unnumbered) {
      inlinedCalls.put(outermost, add("distinct " + spell(outermost)));
    }
    return shared(spell(location));
  }

  /** A loop with an {@link Unroll} request. */
  String loop(int request) {
    String property =
        switch (request) {
          case Unroll.NEVER -> "disable\"";
          case Unroll.ENABLE -> "enable\"";
          case Unroll.FULL -> "full\"";
          case Unroll.NO_REMAINDER -> "runtime.disable\"";
          default -> "count\", i32 " + request;
        };
    String hint = shared("!{!\"llvm.loop.unroll." + property + "}");
    return add("distinct !{!" + nodes.size() + ", " + hint + "}");
  }

  void print(IrModule module, StringBuilder out) {
    List<String> flags = new ArrayList<>();
    for (String name : FLAGS) {
      if (module.flag(name) != 0) {
        flags.add(flag(name, module.flag(name)));
      }
    }
    if (unit != null) {
      flags.add(flag("Debug Info Version", 3));
      out.append("\n!llvm.dbg.cu = !{").append(unit).append('}');
    }
    if (!flags.isEmpty()) {
      out.append("\n!llvm.module.flags = !{").append(String.join(", ", flags)).append('}');
    }
    for (int i = 0; i < nodes.size(); i++) {
      out.append("\n!").append(i).append(" = ").append(nodes.get(i));
    }
    out.append(nodes.isEmpty() ? "" : "\n");
  }

  /** Linking lets its value override that of another module. */
  private String flag(String name, long value) {
    return shared("!{i32 4, !\"" + name + "\", i32 " + value + "}");
  }

  private String spell(DebugLocation location) {
    DebugLocation call = location.inlinedAt();
    return "!DILocation(line: "
        + Integer.toUnsignedString(location.line())
        + (", column: " + location.column() + ", scope: " + scope(location.scope()))
        + (call == null ? ")" : ", inlinedAt: " + inlinedCalls.get(call) + ")");
  }

  /** A line table needs only the function of a scope, and its file. */
  private String scope(Metadata scope) {
    Metadata function = scope;
    for (int depth = 0;
        depth < DEEPEST_SCOPE
            && function.kind() != Metadata.Kind.SUBPROGRAM
            && function.get(Field.SCOPE) instanceof Metadata outer;
        depth++) {
      function = outer;
    }
    String outermost = subprogram(function);
    String file = file(scope);
    return file.equals(file(function))
        ? outermost
        : shared(
            "!DILexicalBlockFile(scope: " + outermost + ", file: " + file + ", discriminator: 0)");
  }

  private String file(Metadata scope) {
    Metadata file = scope.node(Field.FILE);
    String name = file == null ? "<unknown>" : file.text(Field.FILENAME);
    String directory = file == null ? "" : file.text(Field.DIRECTORY);
    return shared(
        "!DIFile(filename: "
            + Spelling.quoted(name)
            + (", directory: " + Spelling.quoted(directory) + ")"));
  }

  private String unit(String file) {
    if (unit == null) {
      unit =
          add(
              "distinct !DICompileUnit(language: DW_LANG_C, file: "
                  + file
                  + ", emissionKind: DebugDirectivesOnly)");
    }
    return unit;
  }

  private String shared(String text) {
    return byText.computeIfAbsent(text, this::add);
  }

  private String add(String text) {
    nodes.add(text);
    return "!" + (nodes.size() - 1);
  }
}
