package dev.heddle.run.sim.ptx;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import dev.heddle.run.DeviceException;
import dev.heddle.run.sim.ptx.ParsedModule.Piece;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Joins PTX modules into the text of one. Each name keeps its strongest definition, and a module's
 * private name gets a suffix where another module has it too.
 */
public final class PtxLinker {
  /** How firmly a piece claims its name, weakest first. */
  private enum Strength {
    EXTERNAL,
    DECLARED,
    WEAK,
    STRONG
  }

  /** An input, with the names and the numbers of source files that it has in the result. */
  private record Unit(ParsedModule module, Map<String, String> names, Map<Integer, Integer> files) {
    String nameOf(String own) {
      return names.getOrDefault(own, own);
    }
  }

  private record Symbol(Unit unit, Piece piece) {
    String name() {
      return unit.nameOf(piece.names().getFirst());
    }

    boolean is(String kind) {
      return piece.kind().equals(kind);
    }

    boolean isFunction() {
      return is("func") || is("entry");
    }

    Strength strength() {
      if (piece.linkage().equals("extern")) {
        return Strength.EXTERNAL;
      }
      if (isFunction() && piece.body() < 0) {
        return Strength.DECLARED;
      }
      return List.of("weak", "common").contains(piece.linkage()) ? Strength.WEAK : Strength.STRONG;
    }
  }

  private final String name;
  private final Map<String, Symbol> chosen = new LinkedHashMap<>();
  private final Map<String, Symbol> aliases = new LinkedHashMap<>();
  private final Map<String, Integer> files = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final Set<String> declared = new HashSet<>();
  private final StringBuilder out = new StringBuilder();

  private PtxLinker(String name) {
    this.name = name;
  }

  /** Links one module or more into one that errors call {@code name}. */
  public static String link(String name, List<String> texts) {
    return new PtxLinker(name).link(texts.stream().map(t -> ParsedModule.parse(name, t)).toList());
  }

  private String link(List<ParsedModule> modules) {
    modules.stream()
        .flatMap(module -> module.pieces().stream())
        .filter(piece -> !piece.linkage().isEmpty())
        .forEach(piece -> taken.addAll(piece.names()));
    modules.forEach(this::add);
    writeHeader(modules);
    chosen.values().stream().filter(symbol -> symbol.is("func")).forEach(this::declare);
    chosen.values().stream().filter(symbol -> !symbol.isFunction()).forEach(this::declare);
    chosen.values().stream().filter(symbol -> symbol.piece.body() >= 0).forEach(this::define);
    aliases.values().forEach(this::define);
    files.forEach((path, number) -> out.append(".file " + number + " " + quote(path) + "\n"));
    return out.toString();
  }

  private void add(ParsedModule module) {
    Unit unit = new Unit(module, new HashMap<>(), new HashMap<>());
    new TreeMap<>(module.sourceFiles())
        .forEach((own, path) -> unit.files.put(own, files.computeIfAbsent(path, this::nextFile)));
    for (Piece piece : module.pieces()) {
      Symbol symbol = new Symbol(unit, piece);
      if (symbol.is("alias")) {
        aliases.putIfAbsent(symbol.name(), symbol);
        continue;
      }
      if (piece.linkage().isEmpty()) {
        piece.names().forEach(own -> unit.names.computeIfAbsent(own, this::unusedName));
      }
      chosen.merge(symbol.name(), symbol, this::stronger);
    }
  }

  private int nextFile(String path) {
    return files.size() + 1;
  }

  private String unusedName(String wanted) {
    String candidate = wanted;
    for (int suffix = taken.size(); !taken.add(candidate); suffix++) {
      candidate = wanted + "$" + suffix;
    }
    return candidate;
  }

  private Symbol stronger(Symbol first, Symbol second) {
    if (first.strength() == Strength.STRONG && second.strength() == Strength.STRONG) {
      throw new DeviceException(name + ": error: two modules define " + first.name());
    }
    return second.strength().compareTo(first.strength()) > 0 ? second : first;
  }

  private void writeHeader(List<ParsedModule> modules) {
    ParsedModule newest =
        Collections.max(modules, comparingDouble(module -> Double.parseDouble(module.version())));
    ParsedModule highest =
        Collections.max(
            modules, comparingInt(ParsedModule::architecture).thenComparing(ParsedModule::target));
    out.append(".version " + newest.version() + "\n.target " + highest.target());
    out.append("\n.address_size 64\n");
  }

  /** Writes a variable or a function's prototype, unless that has been done. */
  private void declare(Symbol symbol) {
    if (!declared.add(symbol.name())) {
      return;
    }
    int body = symbol.piece.body();
    write(symbol, body < 0 ? symbol.piece.end() : body);
    out.append(body < 0 ? "" : ";\n");
  }

  private void define(Symbol symbol) {
    declared.add(symbol.name());
    write(symbol, symbol.piece.end());
  }

  /** Writes a piece up to a position, after the declarations of what it names. */
  private void write(Symbol symbol, int end) {
    ParsedModule module = symbol.unit.module;
    StringBuilder text = new StringBuilder();
    List<Symbol> named = new ArrayList<>();
    int copied = symbol.piece.start();
    for (Lexer lexer = module.lexerAt(copied, 1); lexer.position() < end; ) {
      text.append(module.text(copied, lexer.position()));
      copied = lexer.position();
      if (lexer.acceptDirective("loc")) {
        text.append(location(lexer, symbol.unit));
        copied = lexer.position();
      } else if (lexer.kind() == Lexer.WORD) {
        String word = symbol.unit.nameOf(lexer.text());
        text.append(word);
        copied += lexer.text().length();
        if (chosen.containsKey(word)) {
          named.add(chosen.get(word));
        }
        lexer.advance();
      } else {
        lexer.advance();
      }
    }
    named.forEach(this::declare);
    out.append(text).append(module.text(copied, end)).append('\n');
  }

  /** What follows the column names the debug sections, which are left out. */
  private static String location(Lexer lexer, Unit unit) {
    int line = lexer.line();
    int file = unit.files.getOrDefault(lexer.takeCount(), 0);
    String place = file + " " + lexer.takeSourcePosition() + " " + lexer.takeSourcePosition();
    lexer.skipLine(line);
    return ".loc " + place + "\n\t";
  }

  private static String quote(String path) {
    return '"' + path.replace("\\", "\\\\").replace("\"", "\\042").replace("\n", "\\n") + '"';
  }
}
