package dev.heddle.read.text;

import static java.util.Objects.requireNonNull;

import dev.heddle.frontend.IntrinsicName;
import dev.heddle.ir.Global;
import dev.heddle.util.IntList;
import dev.heddle.util.Interruption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where each top-level entity of a text stands. One quick pass finds them, stepping over all that
 * is in brackets, so that each can be parsed when it is needed and in any order.
 */
final class Outline {
  /** A function, variable or alias. */
  static final class Symbol {
    /** Shared by all variables and aliases, so it stays empty. */
    private static final IntList NO_PARAMETERS = new IntList(0);

    final String name;
    final boolean isFunction;

    /** Where its {@code define}, its {@code declare} or its name stands. */
    final int start;

    /** Where the next entity starts. */
    int end;

    /** Where a function's body opens, or a variable's or alias's constant starts; else 0. */
    int contents;

    /** Where the name of each parameter of a definition stands, or would stand. */
    final IntList parameterNames;

    boolean isDeclaration;
    @Nullable Global global;
    @Nullable IntrinsicName intrinsic;

    Symbol(String name, boolean isFunction, int start) {
      this.name = name;
      this.isFunction = isFunction;
      this.start = start;
      parameterNames = isFunction ? new IntList(0) : NO_PARAMETERS;
    }
  }

  private enum Entity {
    DEFINITION,
    DECLARATION,
    ATTRIBUTES,
    SOURCE_NAME,
    TARGET,
    ASSEMBLY,
    IGNORED
  }

  private static final WordMap<Entity> ENTITIES =
      new WordMap<Entity>(16)
          .put("define", Entity.DEFINITION)
          .put("declare", Entity.DECLARATION)
          .put("attributes", Entity.ATTRIBUTES)
          .put("target", Entity.TARGET)
          .put("module", Entity.ASSEMBLY)
          .put("source_filename", Entity.SOURCE_NAME)
          .putAll("uselistorder uselistorder_bb deplibs", Entity.IGNORED);

  // The first mention of each name in these is its definition.
  final NameIndex symbolNames;
  final NameIndex types;
  final NameIndex attributeGroups;
  final NameIndex metadata;

  /** By their indices in {@link #symbolNames}. One with only a number has an empty name. */
  final List<Symbol> symbols = new ArrayList<>();

  /** Where the name of each named metadata stands. */
  final IntList namedMetadata = new IntList();

  final StringBuilder assembly = new StringBuilder(0);
  String sourceName = "";
  String triple = "";
  String layout = "";

  private final Lexer in;

  /** Scans from the lexer's token to the end. */
  Outline(Lexer in) {
    this.in = in;
    symbolNames = new NameIndex(16, in.text.length);
    types = new NameIndex(0, in.text.length);
    attributeGroups = new NameIndex(16, in.text.length);
    metadata = new NameIndex(32, in.text.length);
    while (in.kind != Token.END) {
      Interruption.check();
      entity();
    }
  }

  private void entity() {
    if (!atEntity()) {
      throw in.expected("a top-level entity of LLVM IR, such as 'define' or '@name ='");
    }
    switch (in.kind) {
      case Token.GLOBAL -> endSymbol(addSymbol(in.start, false));
      case Token.LOCAL -> definition(types);
      case Token.METADATA -> {
        if (in.number == Scanner.NAMED) {
          namedMetadata.add(in.start);
          skipEntity();
        } else {
          definition(metadata);
        }
      }
      case Token.WORD -> keywordEntity(requireNonNull(ENTITIES.find(in)));
      default -> skipEntity();
    }
  }

  private void keywordEntity(Entity entity) {
    int start = in.start;
    in.next();
    switch (entity) {
      case DEFINITION, DECLARATION -> function(start, entity == Entity.DEFINITION);
      case ATTRIBUTES -> {
        if (in.kind != Token.HASH) {
          throw in.expected("the number of an attribute group");
        }
        definition(attributeGroups);
      }
      case SOURCE_NAME -> {
        in.expect('=');
        sourceName = in.expectString();
      }
      case TARGET -> target();
      case ASSEMBLY -> {
        in.expect("asm");
        String line = in.expectString();
        assembly.append(line).append(line.endsWith("\n") ? "" : "\n");
      }
      case IGNORED -> skipEntity();
    }
  }

  private void target() {
    boolean isTriple = in.accept("triple");
    if (!isTriple) {
      in.expect("datalayout");
    }
    in.expect('=');
    if (isTriple) {
      triple = in.expectString();
    } else {
      layout = in.expectString();
    }
  }

  private void function(int start, boolean isDefinition) {
    while (in.kind != Token.GLOBAL) {
      skipWithinEntity("the name of a function");
    }
    Symbol symbol = addSymbol(start, true);
    if (isDefinition) {
      while (in.kind != '{') {
        in.accept('!');
        skipWithinEntity("'{' and the function's body");
      }
      symbol.contents = in.start;
      in.skip();
      symbol.end = in.start;
    } else {
      endSymbol(symbol);
    }
  }

  private Symbol addSymbol(int start, boolean isFunction) {
    define(symbolNames);
    var symbol = new Symbol(in.number == Scanner.NAMED ? in.name() : "", isFunction, start);
    symbols.add(symbol);
    in.next();
    return symbol;
  }

  private void endSymbol(Symbol symbol) {
    skipEntity();
    symbol.end = in.start;
  }

  private void definition(NameIndex names) {
    define(names);
    skipEntity();
  }

  private void define(NameIndex names) {
    int known = names.size();
    if (names.intern(in) != known) {
      throw in.error(in.spelling() + " is defined twice");
    }
  }

  private void skipWithinEntity(String wanted) {
    if (in.kind == Token.END || atEntity()) {
      throw in.expected(wanted);
    }
    in.skip();
  }

  private void skipEntity() {
    do {
      in.skip();
    } while (in.kind != Token.END && !in.atStrayByte() && !atEntity());
  }

  private boolean atEntity() {
    if (in.kind == Token.WORD) {
      return ENTITIES.find(in) != null && in.following() != '(';
    }
    return in.kind >= Token.LOCAL && in.kind != Token.HASH && in.following() == '=';
  }
}
