package dev.heddle.run.sim.ptx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A kernel or device function. Its body is read when it is first asked for. */
public final class PtxFunction {
  private final ParsedModule module;
  private final String name;
  private final boolean kernel;
  private final List<Variable> results;
  private final List<Variable> parameters;
  private final Map<String, List<Integer>> directives = new HashMap<>();
  private final int line;
  private int bodyPosition = -1;
  private int bodyLine;
  private @Nullable List<Statement> body;

  /** Reads from after {@code .entry} or {@code .func} to the semicolon or the closing brace. */
  PtxFunction(ParsedModule module, Lexer lexer, boolean kernel) {
    this.module = module;
    this.kernel = kernel;
    if (lexer.acceptDirective("attribute")) {
      lexer.skipBalanced('(', ')');
    }
    results = kernel ? List.of() : DeclarationParser.parameters(lexer);
    line = lexer.line();
    name = lexer.take(Lexer.WORD, "a function's name");
    parameters = DeclarationParser.parameters(lexer);
    while (lexer.kind() == Lexer.DIRECTIVE) {
      readDirective(lexer);
    }
    if (!lexer.accept(';')) {
      bodyPosition = lexer.position();
      bodyLine = lexer.line();
      lexer.skipBalanced('{', '}');
    }
  }

  public String name() {
    return name;
  }

  public boolean isKernel() {
    return kernel;
  }

  public boolean isDefined() {
    return bodyPosition >= 0;
  }

  int bodyPosition() {
    return bodyPosition;
  }

  public int line() {
    return line;
  }

  public List<Variable> results() {
    return results;
  }

  public List<Variable> parameters() {
    return parameters;
  }

  /** Returns the numbers after a directive such as {@code reqntid}, if the function has it. */
  public @Nullable List<Integer> directive(String word) {
    return directives.get(word);
  }

  /** Returns the statements of a defined function. The last is a {@code ret}. */
  public List<Statement> body() {
    if (body == null) {
      NameScope scope = new NameScope(module.scope());
      results.forEach(scope::declare);
      parameters.forEach(scope::declare);
      body = BodyParser.parse(module.lexerAt(bodyPosition, bodyLine), scope);
    }
    return body;
  }

  private void readDirective(Lexer lexer) {
    String word = lexer.take(Lexer.DIRECTIVE, "a directive");
    if (word.equals("pragma")) {
      lexer.skipPast(';');
      return;
    }
    List<Integer> numbers = new ArrayList<>();
    if (lexer.kind() == Lexer.NUMBER) {
      do {
        numbers.add(lexer.takeCount());
      } while (lexer.accept(','));
    }
    directives.put(word, numbers);
  }
}
