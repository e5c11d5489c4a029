package dev.heddle.legalize;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Alias;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.Initializer.Address;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Op;
import dev.heddle.ir.Variable;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Leaves only the aliases that PTX has: visible names for device functions that are not weak. An
 * internal symbol takes the name of its first visible alias, which is how Zig exports. Any other
 * alias of a function that is visible, such as a kernel's, or that assembly names, becomes a copy
 * of it. Within the module, an alias gives way to what it names. The linker has already cut chains
 * short.
 */
public final class ResolveAliases {
  private final IrModule module;
  private final Map<Alias, Function> copies = new HashMap<>();

  private ResolveAliases(IrModule module) {
    this.module = module;
  }

  public static void run(IrModule module, Target target) {
    List<Alias> aliases = new ArrayList<>();
    for (Global global : module.globals()) {
      if (global instanceof Alias alias) {
        aliases.add(alias);
      }
    }
    if (!aliases.isEmpty()) {
      new ResolveAliases(module).resolve(aliases, target);
    }
  }

  private void resolve(List<Alias> aliases, Target target) {
    List<Alias> namesakes = new ArrayList<>();
    for (Alias alias : aliases) {
      if (namesHiddenSymbol(alias)) {
        alias.target().setLinkage(Linkage.EXTERNAL);
        alias.setLinkage(Linkage.INTERNAL);
        namesakes.add(alias);
      } else if (alias.linkage() != Linkage.INTERNAL) {
        export(alias, target);
      } else if (module.assembly().names().contains(alias.name())) {
        keepForAssembly(alias);
      }
    }
    module.removeIf(global ->
        global instanceof Alias alias
            && (alias.linkage() == Linkage.INTERNAL || copies.containsKey(alias)));
    for (Alias alias : namesakes) {
      module.rename(alias.target(), alias.name());
    }
    for (Alias alias : aliases) {
      Function copy = copies.get(alias);
      if (copy != null) {
        module.add(copy);
      }
    }
    for (Global global : module.globals()) {
      if (global instanceof Variable variable) {
        redirect(variable);
      } else if (global instanceof Function function && !function.isDeclaration()) {
        redirect(function.body());
      }
    }
  }

  private static boolean namesHiddenSymbol(Alias alias) {
    return alias.linkage() == Linkage.EXTERNAL
        && alias.offset() == 0
        && alias.target().linkage() == Linkage.INTERNAL
        && !alias.target().isRetained();
  }

  private void export(Alias alias, Target target) {
    Function function = definitionOf(alias);
    if (function == null) {
      throw new CompileError(
          alias.position(),
          "the alias "
              + alias
              + " must be internal, name a function that this module defines, or be the only visible"
              + " name of a variable");
    }
    boolean strong =
        function.linkage() == Linkage.EXTERNAL || function.linkage() == Linkage.INTERNAL;
    if (function.isKernel()
        || !strong
        || alias.linkage() != Linkage.EXTERNAL
        || !target.allows(Feature.ALIAS)) {
      copy(alias, function);
    }
  }

  private void keepForAssembly(Alias alias) {
    Function function = definitionOf(alias);
    if (function == null) {
      throw new CompileError(
          alias.position(),
          "assembly names the alias " + alias + ", which PTX cannot have; name " + alias.target());
    }
    copy(alias, function);
  }

  private void copy(Alias alias, Function function) {
    Function copy = Copies.of(function, alias.name(), alias.linkage());
    if (alias.isRetained()) {
      copy.retain();
    }
    copies.put(alias, copy);
  }

  /** The function of this module that the alias names, or null. */
  private static @Nullable Function definitionOf(Alias alias) {
    return alias.target() instanceof Function function
            && !function.isDeclaration()
            && alias.offset() == 0
        ? function
        : null;
  }

  private Global meaning(Alias alias) {
    Function copy = copies.get(alias);
    return copy != null ? copy : alias.target();
  }

  private void redirect(Variable variable) {
    Initializer contents = variable.initializer();
    if (contents == null || contents.addresses().isEmpty()) {
      return;
    }
    List<Address> addresses = new ArrayList<>(contents.addresses());
    addresses.replaceAll(a ->
        a.target() instanceof Alias alias
            ? new Address(
                a.offset(), a.size(), meaning(alias), a.addend() + alias.offset(), a.generic())
            : a);
    variable.setInitializer(contents.withAddresses(addresses));
  }

  private void redirect(Body body) {
    Builder builder = new Builder(body);
    builder.before(body.first(Body.ENTRY));
    for (int leaf = body.valueCount() - 1; leaf > 0; leaf--) {
      if (body.is(leaf, Op.GLOBAL) && body.payload(leaf) instanceof Alias alias) {
        int address = builder.pointerAt(body.address(meaning(alias)), alias.offset());
        if (body.type(address) != body.type(leaf)) {
          address = builder.cast(Op.SPACE_CAST, address, body.type(leaf));
        }
        body.replace(leaf, address);
      }
    }
  }
}
