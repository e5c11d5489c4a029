package dev.heddle.link;

import static java.util.Objects.requireNonNull;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Library;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Variable;
import dev.heddle.link.Libraries.Libdevice;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses, for each name that modules share, the one symbol that it stands for. */
final class Resolver {
  private static final String LIBDEVICE_PREFIX = "__nv_";

  private final IrModule module;
  private final Libraries libraries;
  private final Map<String, Global> chosen = new HashMap<>();
  private @Nullable Libdevice libdevice;

  Resolver(IrModule module, Libraries libraries) {
    this.module = module;
    this.libraries = libraries;
  }

  /** The symbol that a use of the given one means. */
  Global resolve(Global used) {
    if (used.linkage() == Linkage.INTERNAL || isUnrivalled(used)) {
      return used;
    }
    Global symbol = chosen.get(used.name());
    if (symbol == null) {
      symbol = choose(used);
      chosen.put(used.name(), symbol);
    }
    if (symbol.addressType() != used.addressType()) {
      throw new CompileError(
          used.position(),
          used
              + " is a "
              + used.addressType()
              + " here, but a "
              + symbol.addressType()
              + " in another module");
    }
    return symbol;
  }

  /** Whether it is a definition of the module, and no other module can have a stronger one. */
  private boolean isUnrivalled(Global symbol) {
    return libraries.modules().isEmpty() && !symbol.isDeclaration() && module.indexOf(symbol) >= 0;
  }

  private Global choose(Global used) {
    String name = used.name();
    Global best = stronger(null, module.find(name));
    for (IrModule linked : libraries.modules()) {
      if (best == null || best.isDeclaration() || !libraries.fallbacks().contains(linked)) {
        best = stronger(best, linked.find(name));
      }
    }
    best = best == null ? used : best;
    if (!best.isDeclaration() || !(best instanceof Function)) {
      return best;
    }
    Library library = name.startsWith(LIBDEVICE_PREFIX) ? libdevice(used) : libraries.routines();
    return requireNonNull(stronger(best, library.find(name)));
  }

  private Library libdevice(Global needed) {
    if (libdevice == null) {
      libdevice = libraries.libdevice().get();
    }
    if (libdevice == null) {
      throw new CompileError(
          needed.position(),
          needed.name()
              + " is in libdevice, which was not found. Install the CUDA toolkit or the Python"
              + " package nvidia-nvvm, then set CUDA_HOME or pass --libdevice with the path of"
              + " libdevice.10.bc");
    }
    return libdevice.symbols();
  }

  /**
   * A warning if libdevice was asked for this resolved symbol in vain. It is no error, because a
   * module that is compiled separately may define the function.
   */
  @Nullable CompileError lack(Global symbol) {
    if (libdevice == null
        || !(symbol instanceof Function && symbol.isDeclaration())
        || !symbol.name().startsWith(LIBDEVICE_PREFIX)) {
      return null;
    }
    return new CompileError(
        symbol.name()
            + " is not in the libdevice file "
            + libdevice.file()
            + ", so it stays undefined. Pass --libdevice with a libdevice.10.bc that has it, or"
            + " link a module that defines it");
  }

  /** The one that a linker keeps, which is the first if they are as strong. */
  private static @Nullable Global stronger(@Nullable Global first, @Nullable Global second) {
    if (second == null || second.linkage() == Linkage.INTERNAL) {
      return first;
    }
    if (first == null) {
      return second;
    }
    Strength strength = Strength.of(second);
    if (strength == Strength.STRONG && Strength.of(first) == Strength.STRONG) {
      throw new CompileError(
          second.position(), second + " is defined in two modules; make one weak or internal");
    }
    boolean isLargerCommon =
        first instanceof Variable a
            && second instanceof Variable b
            && a.linkage() == Linkage.COMMON
            && b.linkage() == Linkage.COMMON
            && b.type().size() > a.type().size();
    return isLargerCommon || strength.compareTo(Strength.of(first)) > 0 ? second : first;
  }

  /** How firmly a symbol claims its name, from least to most. */
  private enum Strength {
    DECLARED,
    COPY,
    DISCARDABLE,
    WEAK,
    COMMON,
    STRONG;

    static Strength of(Global symbol) {
      if (symbol.isDeclaration()) {
        return DECLARED;
      }
      return switch (symbol.linkage()) {
        case AVAILABLE_EXTERNALLY -> COPY;
        case LINKONCE, LINKONCE_ODR -> DISCARDABLE;
        case WEAK, WEAK_ODR, EXTERN_WEAK -> WEAK;
        case COMMON -> COMMON;
        case EXTERNAL, INTERNAL -> STRONG;
      };
    }
  }
}
