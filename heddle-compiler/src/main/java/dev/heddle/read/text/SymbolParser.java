package dev.heddle.read.text;

import static java.util.Objects.requireNonNull;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.Attributes;
import dev.heddle.frontend.GlobalsBuilder;
import dev.heddle.frontend.IntrinsicName;
import dev.heddle.frontend.Unsupported;
import dev.heddle.ir.Alias;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.read.text.Outline.Symbol;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.List;

/** Parses variables, aliases and the headers of functions. */
final class SymbolParser {
  private static final WordMap<Linkage> LINKAGES = linkages();

  /** What may stand between the linkage and the rest, and means nothing for PTX. */
  private static final WordMap<Boolean> QUALIFIERS =
      new WordMap<Boolean>(16)
          .putAll("dso_local dso_preemptable default hidden protected dllimport dllexport", true)
          .putAll("unnamed_addr local_unnamed_addr", true);

  /** What may follow a function's attributes or a variable's contents, to no effect. */
  private static final WordMap<Boolean> PROPERTIES =
      new WordMap<Boolean>(16)
          .putAll("section partition gc code_model comdat prefalign sanitize_memtag", true)
          .putAll("no_sanitize_address no_sanitize_hwaddress sanitize_address_dyninit", true);

  private final TextModule module;
  private final Lexer in;
  private final TypeParser types;

  /** Each variable and alias whose contents are not parsed yet, with where they start. */
  private final List<Symbol> unfinished = new ArrayList<>();

  // Symbols with a !dbg, and where each one's node stands.
  private final List<Global> described = new ArrayList<>();
  private final IntList descriptions = new IntList();

  SymbolParser(TextModule module) {
    this.module = module;
    in = module.in;
    types = module.types;
  }

  /** Makes every symbol, as far as that needs no other symbol. */
  void declare(List<Symbol> symbols) {
    for (Symbol symbol : symbols) {
      if (!symbol.isFunction) {
        parse(symbol, () -> variableOrAlias(symbol));
        unfinished.add(symbol);
      }
    }
    for (Symbol symbol : symbols) {
      if (symbol.isFunction) {
        parse(symbol, () -> function(symbol));
      }
    }
    for (Symbol symbol : unfinished) {
      if (symbol.global instanceof Alias alias) {
        module.builder.add(alias);
      }
    }
  }

  /** Parses initialisers, aliasees and the debug information of symbols. */
  void complete() {
    for (Symbol symbol : unfinished) {
      parse(symbol, () -> contents(symbol));
    }
    for (int i = 0; i < described.size() && module.builder.hasDebugInfo(); i++) {
      in.seek(descriptions.get(i));
      GlobalsBuilder.describe(described.get(i), module.metadata.node());
    }
  }

  private void parse(Symbol symbol, Runnable parser) {
    in.seek(symbol.start);
    try {
      parser.run();
    } catch (CompileError error) {
      throw error.at(in.position(symbol.start), null);
    }
  }

  private void variableOrAlias(Symbol symbol) {
    String name = nameOf(symbol);
    in.next();
    in.expect('=');
    Linkage stated = LINKAGES.find(in);
    boolean isDeclaration = in.is("external") || stated == Linkage.EXTERN_WEAK;
    Linkage linkage = linkage();
    if (in.is("thread_local")) {
      throw Unsupported.threadLocal(name);
    }
    Type address = types.addressSpace();
    if (in.is("ifunc")) {
      throw Unsupported.onNvptx("an ifunc");
    }
    Global global = in.accept("alias") ? alias(symbol, name) : variable(symbol, name, address);
    symbol.isDeclaration = isDeclaration && global instanceof Variable;
    enter(symbol, global, linkage);
  }

  private Variable variable(Symbol symbol, String name, Type address) {
    boolean externallyInitialized = in.accept("externally_initialized");
    boolean constant = in.accept("constant");
    if (!constant) {
      in.expect("global");
    }
    Variable variable = GlobalsBuilder.variable(name, address, types.type());
    variable.setConstant(constant);
    variable.setExternallyInitialized(externallyInitialized);
    symbol.contents = in.start;
    return variable;
  }

  private Alias alias(Symbol symbol, String name) {
    types.typeOrFunction();
    in.expect(',');
    symbol.contents = in.start;
    return new Alias(name, aliaseeType());
  }

  /** An aliasee that is an expression has no type before it, so this looks into it. */
  private Type aliaseeType() {
    Keywords.Opcode opcode = Keywords.OPCODES.accept(in);
    if (opcode == null) {
      return types.type();
    }
    int aliasee = in.start;
    Keywords.flags(in);
    in.expect('(');
    if (opcode.op() == Op.PTR_ADD) {
      types.type();
      in.expect(',');
    } else {
      while (!in.accept("to")) {
        if (in.kind == Token.END) {
          throw new CompileError(in.position(aliasee), "expected a cast or a getelementptr");
        }
        in.skip();
      }
    }
    return types.type();
  }

  private void contents(Symbol symbol) {
    Global global = requireNonNull(symbol.global);
    in.seek(symbol.contents);
    if (global instanceof Alias alias) {
      Type type = Keywords.OPCODES.find(in) == null ? types.type() : alias.addressType();
      GlobalsBuilder.setTarget(alias, module.constants.constant(type));
    } else if (global instanceof Variable variable && !symbol.isDeclaration) {
      GlobalsBuilder.initialize(variable, module.constants.constant(variable.type()));
    }
    while (in.accept(',')) {
      if (global instanceof Variable variable && in.accept("align")) {
        variable.setAlignment(Attributes.checkedAlignment(in.expectCount()));
      } else if (!property(global)) {
        throw in.expected("a property of a variable, such as 'align'");
      }
    }
    module.attributes.ofCall();
    expectEnd(symbol.end);
  }

  private void function(Symbol symbol) {
    symbol.intrinsic = IntrinsicName.of(symbol.name);
    if (symbol.intrinsic != null) {
      return;
    }
    in.next();
    while (in.accept(Token.METADATA)) {
      module.metadata.skipNode();
    }
    Linkage linkage = linkage();
    long convention = module.attributes.convention();
    Attributes ofResult = module.attributes.optional();
    Type type = types.type();
    if (!in.accept(Token.GLOBAL)) {
      throw in.expected("the name of a function");
    }
    Signature signature =
        parameters(symbol, ofResult == null ? Parameter.of(type) : ofResult.parameter(type, null));
    skipQualifiers();
    if (types.addressSpace() != Type.PTR) {
      throw Unsupported.onNvptx("a function outside address space 0");
    }
    var attributes = new Attributes();
    module.attributes.addWithGroups(attributes);
    Function function = module.builder.function(nameOf(symbol), signature, attributes, convention);
    functionProperties(function);
    expectEnd(symbol.contents != 0 ? symbol.contents : symbol.end);
    if (symbol.contents != 0) {
      function.setBodyReader(() -> BodyParser.parse(module, symbol, function));
    }
    enter(symbol, function, linkage);
  }

  private Signature parameters(Symbol symbol, Parameter result) {
    List<Parameter> parameters = new ArrayList<>();
    boolean variadic = types.parameterList(parameters, () -> namedParameter(symbol));
    return GlobalsBuilder.signature(result, parameters, variadic);
  }

  private Parameter namedParameter(Symbol symbol) {
    Parameter parameter = module.attributes.parameter();
    symbol.parameterNames.add(in.start);
    in.accept(Token.LOCAL);
    return parameter;
  }

  private void functionProperties(Function function) {
    while (true) {
      if (in.is("prefix") || in.is("prologue")) {
        throw Unsupported.onNvptx("a function's " + in.name() + " data");
      } else if (in.accept("align")) {
        in.expectCount();
      } else if (in.accept("personality")) {
        // It names a function that may not be made yet, and matters only to an invoke.
        types.type();
        if (Keywords.OPCODES.accept(in) != null || in.kind != '{') {
          in.skip();
        }
      } else if (!property(function)) {
        return;
      }
    }
  }

  /** Steps over a property or a metadata attachment, if there is one. */
  private boolean property(Global global) {
    if (in.kind == Token.METADATA && in.following() != '=') {
      boolean isDescription = in.isNamed("dbg");
      in.next();
      if (isDescription) {
        described.add(global);
        descriptions.add(in.start);
      }
      module.metadata.skipNode();
      return true;
    }
    if (PROPERTIES.accept(in) == null) {
      return false;
    }
    if (in.kind == '(' || in.kind == Token.STRING) {
      in.skip();
    }
    return true;
  }

  private Linkage linkage() {
    Linkage linkage = LINKAGES.accept(in);
    skipQualifiers();
    return linkage == null ? Linkage.EXTERNAL : linkage;
  }

  private void skipQualifiers() {
    while (QUALIFIERS.find(in) != null) {
      in.next();
    }
  }

  private void expectEnd(int end) {
    if (in.start != end) {
      throw in.expected("an attribute or the end of this declaration");
    }
  }

  private String nameOf(Symbol symbol) {
    return symbol.name.isEmpty() ? module.builder.nextUnnamed() : symbol.name;
  }

  private void enter(Symbol symbol, Global global, Linkage linkage) {
    global.setLinkage(linkage);
    global.setPosition(in.position(symbol.start));
    symbol.global = global;
    if (!(global instanceof Alias)) {
      module.builder.add(global);
    }
  }

  private static WordMap<Linkage> linkages() {
    var linkages = new WordMap<Linkage>(16);
    for (Linkage linkage : Linkage.values()) {
      linkages.put(linkage.keyword(), linkage);
    }
    return linkages.put("private", Linkage.INTERNAL).put("appending", Linkage.EXTERNAL);
  }
}
