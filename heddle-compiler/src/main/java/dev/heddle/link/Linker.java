package dev.heddle.link;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Alias;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Op;
import dev.heddle.ir.SymbolSet;
import dev.heddle.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Loads what a module's roots reach, from the module and from its libraries, and drops the rest.
 * The roots are all that llc would print, but for the internal functions that nothing uses. A name
 * in the text of assembly counts as a use.
 */
public final class Linker {
  private final IrModule module;
  private final Libraries libraries;
  private final Consumer<Function> onLoad;
  private final Resolver resolver;
  private final AssemblySymbols assembly;
  private final SymbolSet seen;
  private final SymbolSet roots;

  /** In the order in which they were reached; also the work list. */
  private final List<Global> reached = new ArrayList<>();

  private final List<CompileError> warnings = new ArrayList<>();

  private Linker(
      IrModule module,
      Libraries libraries,
      UnaryOperator<String> spelling,
      Consumer<Function> onLoad) {
    this.module = module;
    this.libraries = libraries;
    this.onLoad = onLoad;
    seen = new SymbolSet(module);
    roots = new SymbolSet(module);
    resolver = new Resolver(module, libraries);
    assembly = new AssemblySymbols(module, libraries.modules(), spelling, this::reach);
  }

  /**
   * Links a module in place. Afterwards all its bodies are read, and name only its own symbols.
   *
   * @param spelling gives the identifier by which assembly would name a symbol
   * @param onLoad is given each definition before its uses are followed, and may declare more
   *     callees
   * @return the warnings
   */
  public static List<CompileError> link(
      IrModule module,
      Libraries libraries,
      UnaryOperator<String> spelling,
      Consumer<Function> onLoad) {
    Linker linker = new Linker(module, libraries, spelling, onLoad);
    linker.link();
    return linker.warnings;
  }

  private void link() {
    reachRoots(module);
    libraries.wholes().forEach(this::reachRoots);
    assembly.followModules();
    for (int next = 0; next < reached.size(); next++) {
      Global symbol = reached.get(next);
      if (symbol instanceof Alias alias) {
        alias.setTarget(reach(alias.target()), alias.offset());
      } else if (symbol instanceof Variable variable) {
        follow(variable);
      } else if (symbol instanceof Function function && !function.isDeclaration()) {
        load(function);
      }
    }
    flattenAliases();
    gather();
    assembly.finish();
  }

  private void reachRoots(IrModule whole) {
    for (Global symbol : whole.globals()) {
      if (isRoot(symbol)) {
        roots.add(reach(symbol));
      }
    }
  }

  private static boolean isRoot(Global symbol) {
    if (symbol.isDeclaration()) {
      return symbol instanceof Variable;
    }
    boolean isHelper =
        symbol instanceof Function function
            && !function.isKernel()
            && (symbol.linkage() == Linkage.INTERNAL
                || symbol.linkage() == Linkage.AVAILABLE_EXTERNALLY);
    return !isHelper || symbol.isRetained();
  }

  private Global reach(Global used) {
    return reach(used, used.position(), null);
  }

  /** The position and the function are those of the use. */
  private Global reach(Global used, int position, @Nullable String function) {
    Global symbol = resolver.resolve(used);
    if (seen.add(symbol)) {
      reached.add(symbol);
      CompileError lack = resolver.lack(symbol);
      if (lack != null) {
        warnings.add(lack.at(position, function));
      }
    }
    return symbol;
  }

  private void follow(Variable variable) {
    Initializer initializer = variable.initializer();
    if (initializer == null || reachesAsItIs(initializer.addresses())) {
      return;
    }
    List<Initializer.Address> addresses = new ArrayList<>(initializer.addresses().size());
    for (Initializer.Address old : initializer.addresses()) {
      addresses.add(
          new Initializer.Address(
              old.offset(), old.size(), reach(old.target()), old.addend(), old.generic()));
    }
    variable.setInitializer(initializer.withAddresses(addresses));
  }

  /** Reaches the targets, up to the first that stands for another module's symbol. */
  private boolean reachesAsItIs(List<Initializer.Address> addresses) {
    for (Initializer.Address address : addresses) {
      if (!reach(address.target()).equals(address.target())) {
        return false;
      }
    }
    return true;
  }

  private void load(Function function) {
    onLoad.accept(function);
    Body body = function.body();
    if (!body.mayContain(Op.GLOBAL) && !body.mayContain(Op.ASM)) {
      return;
    }
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        follow(body, value);
      }
    }
  }

  private void follow(Body body, int instruction) {
    if (body.is(instruction, Op.ASM)) {
      assembly.follow(body.function(), body.payload(instruction, InlineAssembly.class));
    }
    for (int i = body.operandCount(instruction) - 1; i >= 0; i--) {
      int operand = body.operand(instruction, i);
      if (body.is(operand, Op.GLOBAL)) {
        int position = body.position(instruction);
        String function = body.function().name();
        try {
          Global symbol = reach(body.payload(operand, Global.class), position, function);
          body.setOperand(instruction, i, body.address(symbol));
        } catch (CompileError error) {
          throw error.at(position, function);
        }
      }
    }
  }

  /** Makes each alias name a function or variable directly. */
  private void flattenAliases() {
    List<Alias> chain = new ArrayList<>();
    for (Global symbol : reached) {
      for (Global link = symbol; link instanceof Alias alias; link = alias.target()) {
        if (chain.size() > reached.size()) {
          throw new CompileError(symbol.position(), "the alias " + symbol + " leads to a cycle");
        }
        chain.add(alias);
      }
      while (!chain.isEmpty()) {
        Alias alias = chain.removeLast();
        if (alias.target() instanceof Alias next) {
          alias.setTarget(next.target(), alias.offset() + next.offset());
        }
      }
    }
  }

  /** A library that gives nothing must not bring {@code debug}, which stops ptxas optimising. */
  private void gatherCompileUnits() {
    for (IrModule linked : libraries.modules()) {
      if (linked.globals().stream()
          .anyMatch(symbol -> !symbol.isDeclaration() && seen.contains(symbol))) {
        linked.compileUnits().forEach(module::addCompileUnit);
      }
    }
  }

  /** Leaves in the module what was reached, with what came from libraries at the end. */
  private void gather() {
    gatherCompileUnits();
    List<Global> imported = new ArrayList<>();
    List<Global> displaced = new ArrayList<>();
    for (Global symbol : reached) {
      boolean isForeign = module.indexOf(symbol) < 0;
      if (isForeign) {
        hideIfHelper(symbol);
        markIfTable(symbol);
      }
      if (assembly.displaces(symbol)) {
        displaced.add(symbol);
      } else if (isForeign) {
        imported.add(symbol);
      }
    }
    module.removeIf(symbol -> !seen.contains(symbol) || assembly.displaces(symbol));
    // Those that other modules see have the first right to their names.
    for (Global symbol : imported) {
      if (symbol.linkage() != Linkage.INTERNAL) {
        module.addRenaming(symbol);
      }
    }
    for (Global symbol : imported) {
      if (symbol.linkage() == Linkage.INTERNAL) {
        module.addRenaming(symbol);
      }
    }
    displaced.forEach(module::addRenaming);
    for (IrModule linked : libraries.modules()) {
      module.assembly().setText(module.assembly().text() + linked.assembly().text());
    }
  }

  /** Nothing writes libdevice's tables, though not all of them say so. */
  private static void markIfTable(Global symbol) {
    if (symbol instanceof Variable variable
        && variable.linkage() == Linkage.INTERNAL
        && variable.name().startsWith("__cudart_")) {
      variable.setConstant(true);
    }
  }

  /** A library's function is no part of the module's interface, unless it overrides a part. */
  private void hideIfHelper(Global symbol) {
    if (symbol instanceof Function function
        && !function.isDeclaration()
        && !function.isKernel()
        && !roots.contains(symbol)) {
      function.setLinkage(Linkage.INTERNAL);
    }
  }
}
