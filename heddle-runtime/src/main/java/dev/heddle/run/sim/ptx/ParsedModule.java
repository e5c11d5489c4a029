package dev.heddle.run.sim.ptx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The declarations of a PTX text. Reading one skips over the functions' bodies. */
public final class ParsedModule {
  /**
   * Where a function, a variable or an alias stands in the text.
   *
   * @param linkage such as {@code extern} or {@code weak}; empty if no other module sees the names
   * @param kind the directive that says what it is, such as {@code func} or {@code global}
   * @param body where a function's body starts, or else -1
   */
  record Piece(List<String> names, String linkage, String kind, int start, int body, int end) {}

  private static final Set<String> LINKAGES = Set.of("extern", "visible", "weak", "common");

  private final String name;
  private final byte[] text;
  private final NameScope scope = new NameScope(null);
  private final Map<String, PtxFunction> functions = new LinkedHashMap<>();
  private final Map<String, String> aliases = new HashMap<>();
  private final Map<Integer, String> sourceFiles = new HashMap<>();
  private final List<Piece> pieces = new ArrayList<>();
  private String version = "";
  private String target = "";
  private int architecture;

  private ParsedModule(String name, String text) {
    this.name = name;
    this.text =
        (text.startsWith("\uFEFF") ? text.substring(1) : text).getBytes(StandardCharsets.UTF_8);
  }

  /** Reads a text that errors call {@code name}. */
  public static ParsedModule parse(String name, String text) {
    ParsedModule module = new ParsedModule(name, text);
    Lexer lexer = module.lexerAt(0, 1);
    module.readHeader(lexer);
    while (lexer.kind() != Lexer.END) {
      if (!lexer.accept(';')) {
        module.readDirective(lexer);
      }
    }
    return module;
  }

  /** Returns the number in the target's name: 90 for {@code sm_90a}. */
  public int architecture() {
    return architecture;
  }

  /** Returns whether the target is one GPU alone, as {@code sm_90a} is. */
  public boolean isArchitectureSpecific() {
    return target.endsWith("a");
  }

  /** Returns what errors call the module. */
  public String name() {
    return name;
  }

  public Collection<Variable> variables() {
    return scope.variables();
  }

  public @Nullable Variable variable(String variable) {
    return scope.variable(variable);
  }

  /** Returns the functions, whether defined or only declared. */
  public Collection<PtxFunction> functions() {
    return functions.values();
  }

  /** Returns the function that a name or an alias stands for. */
  public @Nullable PtxFunction function(String function) {
    return functions.get(aliases.getOrDefault(function, function));
  }

  /** Returns a statement's {@code file:line} in the source program, where the PTX tells it. */
  public Optional<String> sourceOf(Statement statement) {
    String file = sourceFiles.get(statement.sourceFile());
    return file == null || statement.sourceLine() == 0
        ? Optional.empty()
        : Optional.of(file + ":" + statement.sourceLine());
  }

  /** Returns an error at a line of this module. */
  public PtxException error(int line, String message) {
    return new PtxException(name, line, message);
  }

  String version() {
    return version;
  }

  String target() {
    return target;
  }

  List<Piece> pieces() {
    return pieces;
  }

  Map<Integer, String> sourceFiles() {
    return sourceFiles;
  }

  String text(int start, int end) {
    return new String(text, start, end - start, UTF_8);
  }

  NameScope scope() {
    return scope;
  }

  Lexer lexerAt(int position, int line) {
    return new Lexer(name, text, position, line);
  }

  private void readHeader(Lexer lexer) {
    if (!lexer.acceptDirective("version")) {
      throw lexer.expected(".version");
    }
    version = lexer.take(Lexer.NUMBER, "a version");
    int line = lexer.line();
    if (!lexer.acceptDirective("target")) {
      throw lexer.expected(".target");
    }
    do {
      String word = lexer.take(Lexer.WORD, "a target");
      if (word.startsWith("sm_") || word.startsWith("compute_")) {
        target = word;
        architecture = leadingNumber(word.substring(word.indexOf('_') + 1));
      }
    } while (lexer.accept(','));
    if (architecture == 0) {
      throw error(line, ".target names no GPU, such as sm_80");
    }
    if (!lexer.acceptDirective("address_size") || lexer.takeCount() != 64) {
      throw error(line, ".address_size 64 must follow .target");
    }
  }

  private static int leadingNumber(String word) {
    int number = 0;
    for (int i = 0; i < Math.min(word.length(), 4) && Character.isDigit(word.charAt(i)); i++) {
      number = number * 10 + word.charAt(i) - '0';
    }
    return number;
  }

  private void readDirective(Lexer lexer) {
    int line = lexer.line();
    int start = lexer.position();
    String word = lexer.take(Lexer.DIRECTIVE, "a directive");
    String linkage = LINKAGES.contains(word) ? word : "";
    if (!linkage.isEmpty()) {
      word = lexer.take(Lexer.DIRECTIVE, "a declaration");
    }
    boolean external = linkage.equals("extern");
    List<String> names = List.of();
    int body = -1;
    switch (word) {
      case "entry", "func" -> {
        PtxFunction function = new PtxFunction(this, lexer, word.equals("entry"));
        add(function);
        names = List.of(function.name());
        body = function.bodyPosition();
      }
      case "global" -> names = declare(lexer, Space.GLOBAL, external);
      case "const" -> names = declare(lexer, Space.CONST, external);
      case "shared" -> names = declare(lexer, Space.SHARED, external);
      case "alias" -> names = List.of(readAlias(lexer));
      case "file" -> readFile(lexer, line);
      case "section" -> {
        lexer.take(Lexer.DIRECTIVE, "a section's name");
        lexer.skipBalanced('{', '}');
      }
      case "pragma", "tex" -> lexer.skipPast(';');
      default -> throw error(line, "." + word + " is not a directive of a module");
    }
    if (!names.isEmpty()) {
      pieces.add(new Piece(names, linkage, word, start, body, lexer.position()));
    }
  }

  private List<String> declare(Lexer lexer, Space space, boolean external) {
    List<String> names = new ArrayList<>();
    DeclarationParser.declare(lexer, space, external, scope).forEach(one -> names.add(one.name()));
    return names;
  }

  private void add(PtxFunction function) {
    PtxFunction earlier = functions.get(function.name());
    if (earlier == null || !earlier.isDefined()) {
      functions.put(function.name(), function);
    } else if (function.isDefined()) {
      throw error(function.line(), function.name() + " is defined twice");
    }
  }

  private String readAlias(Lexer lexer) {
    String alias = lexer.take(Lexer.WORD, "an alias");
    lexer.expect(',');
    aliases.put(alias, lexer.take(Lexer.WORD, "a function"));
    lexer.expect(';');
    return alias;
  }

  private void readFile(Lexer lexer, int line) {
    int number = lexer.takeCount();
    String path = lexer.take(Lexer.STRING, "a file's name");
    if (lexer.kind() == Lexer.STRING) {
      path += "/" + lexer.text();
    }
    sourceFiles.put(number, unescape(path));
    lexer.skipLine(line);
  }

  /** Compilers write the bytes of a path as C does, but a backslash may also be a plain one. */
  private static String unescape(String path) {
    try {
      String bytes = new String(path.getBytes(UTF_8), ISO_8859_1).translateEscapes();
      return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    } catch (IllegalArgumentException notEscaped) {
      return path;
    }
  }
}
