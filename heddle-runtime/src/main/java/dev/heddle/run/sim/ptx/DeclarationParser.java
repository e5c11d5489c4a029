package dev.heddle.run.sim.ptx;

import dev.heddle.run.sim.ptx.Variable.Form;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads declarations of registers, parameters and variables, which look alike in every scope. */
final class DeclarationParser {
  private static final long MAX_SIZE = 1L << 40;
  private static final int MAX_DIMENSIONS = 32;
  private static final int MAX_ALIGNMENT = 1 << 20;

  private DeclarationParser() {}

  /** Reads from after the state space to the semicolon, and declares the names in a scope. */
  static List<Variable> declare(Lexer lexer, Space space, boolean external, NameScope scope) {
    Form form = form(lexer, space, external);
    List<Variable> declared = new ArrayList<>();
    do {
      Variable variable = declarator(lexer, form);
      if (lexer.accept('<')) {
        scope.declareRange(variable, lexer.takeCount());
        lexer.expect('>');
      } else if (scope.declare(variable)) {
        declared.add(variable);
      } else {
        throw lexer.error(variable.name() + " is declared twice");
      }
    } while (lexer.accept(','));
    lexer.expect(';');
    return declared;
  }

  /** Reads a list of parameters in parentheses, if one comes next. */
  static List<Variable> parameters(Lexer lexer) {
    List<Variable> parameters = new ArrayList<>();
    if (lexer.accept('(') && !lexer.accept(')')) {
      do {
        Space space = lexer.acceptDirective("reg") ? Space.REGISTER : Space.PARAM;
        if (space == Space.PARAM && !lexer.acceptDirective("param")) {
          throw lexer.expected(".param");
        }
        parameters.add(declarator(lexer, form(lexer, space, false)));
      } while (lexer.accept(','));
      lexer.expect(')');
    }
    return parameters;
  }

  private static Form form(Lexer lexer, Space space, boolean external) {
    Type type = null;
    int vector = 1;
    int alignment = 0;
    boolean pointer = false;
    boolean managed = false;
    while (lexer.kind() == Lexer.DIRECTIVE) {
      String word = lexer.take(Lexer.DIRECTIVE, "a type");
      switch (word) {
        case "align" -> {
          int declared = alignment(lexer);
          // After .ptr, the alignment is that of the memory pointed to.
          alignment = pointer ? alignment : declared;
        }
        case "v2", "v4", "v8" -> vector = word.charAt(1) - '0';
        case "ptr" -> pointer = true;
        case "attribute" -> managed |= readAttributes(lexer);
        default -> {
          if (!pointer && (type != null || (type = Type.named(word)) == null)) {
            throw lexer.error("." + word + " does not belong in this declaration");
          }
        }
      }
    }
    if (type == null) {
      throw lexer.expected("a type");
    }
    return new Form(
        space,
        type,
        vector,
        Math.max(alignment, type.bytes() * vector),
        pointer,
        external,
        managed);
  }

  /** Returns whether the list in parentheses starts with {@code .managed}. */
  private static boolean readAttributes(Lexer lexer) {
    lexer.expect('(');
    boolean managed = lexer.acceptDirective("managed");
    while (lexer.kind() != ')' && lexer.kind() != Lexer.END) {
      if (lexer.kind() == '(') {
        lexer.skipBalanced('(', ')');
      } else {
        lexer.advance();
      }
    }
    lexer.expect(')');
    return managed;
  }

  private static int alignment(Lexer lexer) {
    int alignment = lexer.takeCount();
    if (Integer.bitCount(alignment) != 1 || alignment > MAX_ALIGNMENT) {
      throw lexer.error("an alignment must be a power of two up to " + MAX_ALIGNMENT);
    }
    return alignment;
  }

  private static Variable declarator(Lexer lexer, Form form) {
    int line = lexer.line();
    String name = lexer.take(Lexer.WORD, "a name");
    List<Long> extents = new ArrayList<>();
    while (extents.size() < MAX_DIMENSIONS && lexer.accept('[')) {
      extents.add(lexer.kind() == ']' ? 0 : Constants.integer(lexer));
      lexer.expect(']');
    }
    boolean array = !extents.isEmpty();
    if (array && form.space() == Space.REGISTER) {
      throw lexer.error("a register cannot be an array");
    }
    if (form.vector() > 1) {
      extents.add((long) form.vector());
    }
    long size = form.type().bytes();
    for (int i = extents.size() - 1; i >= 0; i--) {
      if (extents.get(i) < 0 || (size > 0 && extents.get(i) > MAX_SIZE / size)) {
        throw lexer.error(name + " is larger than " + MAX_SIZE + " bytes");
      }
      size *= extents.get(i);
      extents.set(i, size);
    }
    Initializer initializer = lexer.accept('=') ? initializer(lexer, form, extents) : null;
    if (size == 0 && initializer != null) {
      long row = extents.size() > 1 ? Math.max(extents.get(1), 1) : 1;
      size = Math.ceilDiv(initializer.bytes().length, row) * row;
    }
    return new Variable(name, form, size, array, initializer, line);
  }

  private static @Nullable Initializer initializer(Lexer lexer, Form form, List<Long> extents) {
    if (form.space() != Space.GLOBAL && form.space() != Space.CONST) {
      throw lexer.error("a ." + form.space() + " variable cannot have an initialiser");
    }
    if (form.type().isOpaque()) {
      lexer.skipBalanced('{', '}');
      return null;
    }
    return new Initializer(lexer, form.type(), extents);
  }
}
