package dev.heddle.run.sim.ptx;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the statements between a function's braces. */
final class BodyParser {
  private static final int MAX_NESTING = 256;
  private static final Pattern USED_BYTES =
      Pattern.compile("used_bytes_mask +(0[xX]\\p{XDigit}{1,8}|[1-9]\\d{0,9})");

  private final Lexer lexer;
  private final List<Statement> statements = new ArrayList<>();
  private int sourceFile;
  private long sourceLine;

  /** What a pragma has said of the next instruction. */
  private int ignoredBytes;

  /** Whether parentheses hold a list, as in a call, or else a constant expression. */
  private boolean inCall;

  /** Whether a register may have a minus sign, as only those of {@code vmad} do. */
  private boolean takesSigns;

  private BodyParser(Lexer lexer) {
    this.lexer = lexer;
  }

  /** Returns the statements, which end with the {@code ret} that the closing brace implies. */
  static List<Statement> parse(Lexer lexer, NameScope parameters) {
    BodyParser parser = new BodyParser(lexer);
    lexer.expect('{');
    parser.block(new NameScope(parameters), 1);
    parser.statements.add(new Statement(null, "ret", List.of(), parameters, lexer.line(), 0, 0, 0));
    return parser.statements;
  }

  /** Reads up to the closing brace. */
  private void block(NameScope scope, int depth) {
    if (depth > MAX_NESTING) {
      throw lexer.error("braces nest deeper than " + MAX_NESTING);
    }
    while (lexer.kind() != '}') {
      if (lexer.accept('{')) {
        block(new NameScope(scope), depth + 1);
        lexer.advance();
      } else if (lexer.kind() == Lexer.DIRECTIVE) {
        directive(scope);
      } else if (!lexer.accept(';')) {
        labelOrInstruction(scope);
      }
    }
  }

  private void directive(NameScope scope) {
    int line = lexer.line();
    boolean external = lexer.acceptDirective("extern");
    String word = lexer.take(Lexer.DIRECTIVE, "a directive");
    Space space = Space.named(word);
    if (space != null) {
      DeclarationParser.declare(lexer, space, external, scope);
    } else if (word.equals("loc")) {
      location(line);
    } else if (word.equals("pragma")) {
      pragma();
    } else {
      throw lexer.error("." + word + " is not a directive of a function's body");
    }
  }

  private void pragma() {
    Matcher mask = USED_BYTES.matcher(lexer.kind() == Lexer.STRING ? lexer.text() : "");
    if (mask.matches()) {
      ignoredBytes = ~Long.decode(mask.group(1)).intValue();
    }
    lexer.skipPast(';');
  }

  private void location(int line) {
    sourceFile = lexer.takeCount();
    sourceLine = lexer.takeSourcePosition();
    lexer.takeSourcePosition();
    if (lexer.kind() == ',') {
      lexer.skipLine(line);
    }
  }

  private void labelOrInstruction(NameScope scope) {
    int line = lexer.line();
    Operand.Name guard = null;
    if (lexer.accept('@')) {
      boolean negated = lexer.accept('!');
      guard = new Operand.Name(lexer.take(Lexer.WORD, "a predicate"), negated, 0);
    }
    String word = lexer.take(Lexer.WORD, "an instruction");
    if (guard == null && lexer.accept(':')) {
      label(word, scope);
      return;
    }
    while (lexer.kind() == Lexer.DIRECTIVE) {
      word = word + "." + lexer.take(Lexer.DIRECTIVE, "a modifier");
    }
    inCall = word.startsWith("call");
    takesSigns = word.startsWith("vmad");
    statements.add(
        new Statement(
            guard, word, operands(';', 0), scope, line, sourceFile, sourceLine, ignoredBytes));
    ignoredBytes = 0;
  }

  private void label(String name, NameScope scope) {
    if (lexer.acceptDirective("branchtargets")) {
      List<String> targets = new ArrayList<>();
      do {
        targets.add(lexer.take(Lexer.WORD, "a label"));
      } while (lexer.accept(','));
      lexer.expect(';');
      scope.declareTargets(name, targets);
    } else if (lexer.acceptDirective("callprototype") || lexer.acceptDirective("calltargets")) {
      lexer.skipPast(';');
    } else if (!scope.declareLabel(name, statements.size())) {
      throw lexer.error("label " + name + " is defined twice");
    }
  }

  private List<Operand> operands(char end, int depth) {
    if (depth > 2) {
      throw lexer.error("operands nest too deeply");
    }
    List<Operand> operands = new ArrayList<>(4);
    if (!lexer.accept(end)) {
      do {
        Operand operand = operand(depth);
        operands.add(lexer.accept('|') ? new Operand.Pair(operand, name()) : operand);
      } while (lexer.accept(','));
      lexer.expect(end);
    }
    return operands;
  }

  private Operand operand(int depth) {
    if (lexer.accept('[')) {
      return address(depth);
    }
    if (lexer.accept('{')) {
      return new Operand.Vector(operands('}', depth + 1));
    }
    if (inCall && lexer.accept('(')) {
      return new Operand.Group(operands(')', depth + 1));
    }
    if (takesSigns && lexer.isBeforeName() && lexer.accept('-')) {
      return new Operand.Name(lexer.take(Lexer.WORD, "a name"), true, 0);
    }
    return Constants.atSymbol(lexer) || lexer.kind() == '!' ? name() : Constants.literal(lexer);
  }

  private Operand name() {
    boolean negated = lexer.accept('!');
    String text = lexer.take(Lexer.WORD, "a name");
    return new Operand.Name(text, negated, Constants.offset(lexer));
  }

  private Operand address(int depth) {
    String base = lexer.kind() == Lexer.WORD ? lexer.take(Lexer.WORD, "a name") : null;
    long offset = base == null ? Constants.integer(lexer) : Constants.offset(lexer);
    if (lexer.accept(',')) {
      return new Operand.Address(base, offset, operands(']', depth + 1));
    }
    lexer.expect(']');
    return new Operand.Address(base, offset, List.of());
  }
}
