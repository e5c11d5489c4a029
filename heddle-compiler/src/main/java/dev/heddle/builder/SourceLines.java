package dev.heddle.builder;

import dev.heddle.diag.Sources;
import dev.heddle.ir.Body;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Function;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Metadata.Kind;
import dev.heddle.ir.Op;
import dev.heddle.util.LongIntMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The line table of one function. As in LLVM, equal places share one location. */
final class SourceLines {
  private static final long DIRECTIVES_ONLY = 3;

  private final ModuleBuilder module;
  private final Function function;
  private final Map<String, FileScope> scopes = new HashMap<>();
  private @Nullable Metadata subprogram;
  private @Nullable DebugLocation current;

  /** The part of the function that stands in one file. */
  private record FileScope(Metadata node, Map<Long, DebugLocation> locations) {}

  SourceLines(ModuleBuilder module, Function function) {
    this.module = module;
    this.function = function;
  }

  static Metadata file(String name) {
    Metadata file = node(Kind.FILE);
    file.set(Field.FILENAME, name);
    return file;
  }

  static Metadata compileUnit(Metadata file) {
    Metadata unit = node(Kind.COMPILE_UNIT);
    unit.set(Field.FILE, file);
    unit.set(Field.EMISSION_KIND, DIRECTIVES_ONLY);
    return unit;
  }

  @Nullable DebugLocation current() {
    return current;
  }

  void moveTo(String file, int line, int column) {
    FileScope scope =
        scopes.computeIfAbsent(file, _ -> new FileScope(scopeIn(file, line), new HashMap<>()));
    current =
        scope.locations.computeIfAbsent(
            LongIntMap.key(line, column), _ -> new DebugLocation(line, column, scope.node, null));
  }

  /** LLVM wants a location on each call in the printed IR, so early ones get line 0. */
  void finish(Body body) {
    if (subprogram == null) {
      return;
    }
    function.setSubprogram(subprogram);
    DebugLocation unknown = new DebugLocation(0, 0, subprogram, null);
    for (int value = 1; value < body.valueCount(); value++) {
      if (body.is(value, Op.CALL) && body.location(value) == null) {
        body.setPlace(value, Sources.NOWHERE, unknown);
      }
    }
  }

  /** The function is taken to stand at its first line. */
  private Metadata scopeIn(String path, int line) {
    Metadata file = module.sourceFile(path);
    Metadata scope = node(subprogram == null ? Kind.SUBPROGRAM : Kind.LEXICAL_BLOCK_FILE);
    scope.set(Field.FILE, file);
    if (subprogram == null) {
      scope.set(Field.NAME, function.name());
      scope.set(Field.LINE, (long) line);
      scope.set(Field.SCOPE_LINE, (long) line);
      scope.set(Field.UNIT, module.compileUnit(file));
      subprogram = scope;
    } else {
      scope.set(Field.SCOPE, subprogram);
    }
    return scope;
  }

  private static Metadata node(Kind kind) {
    Metadata node = new Metadata();
    node.setKind(kind);
    return node;
  }
}
