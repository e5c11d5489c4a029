package dev.heddle.link;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The symbols that the text of assembly names. No pass sees such a use, so each of them is
 * retained, and has to keep its name.
 */
final class AssemblySymbols {
  /** Up to so many, searching a text for each symbol is quicker than scanning it. */
  private static final int FEW_SYMBOLS = 12;

  private final IrModule module;
  private final List<IrModule> modules = new ArrayList<>();
  private final UnaryOperator<String> spelling;
  private final UnaryOperator<Global> reach;

  /** By the names that they had in their own modules. */
  private final Map<String, Global> named = new LinkedHashMap<>();

  /** The module for which each text was last scanned. Generated code repeats a few texts. */
  private final Map<String, IrModule> scanned = new HashMap<>();

  /** For each module, by identifier, the symbols whose names PTX does not allow. */
  private final Map<IrModule, Map<String, Global>> respelled = new HashMap<>();

  private final boolean hasFewSymbols;

  /** How inline assembly would write each of those few, once there is any. */
  private @Nullable List<String> spellings;

  /**
   * @param spelling gives the PTX identifier for a symbol's name
   * @param reach links a symbol, and gives the one that it stands for
   */
  AssemblySymbols(
      IrModule module,
      List<IrModule> linked,
      UnaryOperator<String> spelling,
      UnaryOperator<Global> reach) {
    this.module = module;
    this.spelling = spelling;
    this.reach = reach;
    modules.add(module);
    modules.addAll(linked);
    hasFewSymbols = linked.isEmpty() && module.globals().size() <= FEW_SYMBOLS;
  }

  private List<String> inlineSpellings() {
    if (spellings == null) {
      spellings = new ArrayList<>();
      for (Global symbol : module.globals()) {
        spellings.add(spelling.apply(symbol.name()).replace("$", "$$"));
      }
    }
    return spellings;
  }

  /** Follows the module-level assembly, all of which is printed. This comes before any other. */
  void followModules() {
    Map<IrModule, Set<String>> uses = new LinkedHashMap<>();
    for (IrModule home : modules) {
      if (!home.assembly().text().isEmpty()) {
        AssemblyScanner scanner = new AssemblyScanner(home.assembly().text(), false);
        scanner.declared().forEach(module.assembly()::addDeclaration);
        uses.put(home, scanner.used());
      }
    }
    uses.forEach(this::follow);
    for (Global symbol : named.values()) {
      if (!(symbol instanceof Function)) {
        module.assembly().putAfterVariables();
      }
    }
  }

  /** Follows a statement of a function. Those of libdevice and of our routines name nothing. */
  void follow(Function function, InlineAssembly statement) {
    if (hasFewSymbols && !containsAny(statement.text(), inlineSpellings())) {
      return;
    }
    for (IrModule home : modules) {
      if (function.equals(home.find(function.name()))
          && !home.equals(scanned.put(statement.text(), home))) {
        follow(home, new AssemblyScanner(statement.text(), true).used());
      }
    }
  }

  private static boolean containsAny(String text, List<String> words) {
    for (String word : words) {
      if (text.contains(word)) {
        return true;
      }
    }
    return false;
  }

  private void follow(IrModule home, Set<String> identifiers) {
    for (String identifier : identifiers) {
      Global found = module.assembly().declares(identifier) ? null : find(home, identifier);
      if (found != null) {
        Global symbol = reach.apply(found);
        symbol.retain();
        if (!named.computeIfAbsent(symbol.name(), _ -> symbol).equals(symbol)) {
          throw clash(symbol.name(), symbol);
        }
      }
    }
  }

  private @Nullable Global find(IrModule home, String identifier) {
    Global own = findIn(home, identifier);
    if (own != null) {
      return own;
    }
    for (IrModule other : modules) {
      Global symbol = findIn(other, identifier);
      if (symbol != null && symbol.linkage() != Linkage.INTERNAL) {
        return symbol;
      }
    }
    return null;
  }

  private @Nullable Global findIn(IrModule owner, String identifier) {
    Global symbol = owner.find(identifier);
    return symbol != null
        ? symbol
        : respelled.computeIfAbsent(owner, this::respell).get(identifier);
  }

  private Map<String, Global> respell(IrModule owner) {
    Map<String, Global> symbols = new HashMap<>();
    for (Global symbol : owner.globals()) {
      String identifier = spelling.apply(symbol.name());
      if (!identifier.equals(symbol.name())) {
        symbols.putIfAbsent(identifier, symbol);
      }
    }
    return symbols;
  }

  /** Whether the symbol is internal, and assembly means another by its name. */
  boolean displaces(Global symbol) {
    return symbol.linkage() == Linkage.INTERNAL
        && !named.getOrDefault(symbol.name(), symbol).equals(symbol);
  }

  /** Tells the linked module of the names, once it holds all the symbols. */
  void finish() {
    named.forEach((name, symbol) -> {
      if (!symbol.name().equals(name)) {
        throw clash(name, symbol);
      }
      module.assembly().addName(name);
    });
  }

  private static CompileError clash(String name, Global symbol) {
    return new CompileError(
        symbol.position(),
        "assembly names @"
            + name
            + ", but another module has a different symbol that must keep this name; rename one");
  }
}
