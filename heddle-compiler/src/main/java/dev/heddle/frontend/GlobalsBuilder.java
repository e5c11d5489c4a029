package dev.heddle.frontend;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Alias;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import java.util.List;

/** Fills a module with what stands outside its functions' bodies. */
public final class GlobalsBuilder {
  /** The number of the calling convention {@code ptx_kernel}. */
  public static final int KERNEL_CONVENTION = 71;

  /** The named metadata that has a meaning here, in the order in which it must be applied. */
  public static final List<String> NAMED_METADATA =
      List.of(
          "nvvmir.version", "llvm.module.flags", "llvm.ident", "nvvm.annotations", "llvm.dbg.cu");

  private static final int DEBUG_INFO_VERSION = 3;
  private static final int NVVM_IR_VERSION = 2;

  private final IrModule module;
  private int unnamedCount;
  private boolean hasDebugInfo;
  private boolean hasDebugVariables;

  public GlobalsBuilder(IrModule module) {
    this.module = module;
  }

  public IrModule module() {
    return module;
  }

  /** The name for the next symbol that has only a number. */
  public String nextUnnamed() {
    return "__unnamed_" + ++unnamedCount;
  }

  /** Whether a variable speaks only to the reader, or to no part of Heddle. */
  private static boolean isSpecial(String variable) {
    return (variable.startsWith("llvm.") || variable.startsWith("nvvm."))
        && !variable.equals("llvm.global_ctors")
        && !variable.equals("llvm.global_dtors");
  }

  /** Adds a symbol. Readers add variables, then functions, then aliases. */
  public void add(Global symbol) {
    if (!(symbol instanceof Variable) || !isSpecial(symbol.name())) {
      module.add(symbol);
    }
  }

  public Function function(
      String name, Signature signature, Attributes attributes, long convention) {
    var function = new Function(name, signature);
    function.setAttributes(convention == KERNEL_CONVENTION ? Attribute.KERNEL : 0);
    attributes.applyTo(function, module);
    return function;
  }

  /** The signature of a function, which keeps the list. */
  public static Signature signature(
      Parameter result, List<Parameter> parameters, boolean variadic) {
    for (Parameter parameter : parameters) {
      if (parameter.type().isVoid() || parameter.type() == Types.METADATA) {
        throw new CompileError("a parameter cannot be void or metadata");
      }
    }
    return new Signature(result, parameters, parameters.size(), variadic);
  }

  public static Variable variable(String name, Type addressType, Type type) {
    if (type.isVoid()) {
      throw new CompileError("a variable cannot have type void");
    }
    return new Variable(name, addressType, type);
  }

  /** Gives a variable its initialiser, or acts on a special one. */
  public static void initialize(Variable variable, Constant contents) {
    if (!contents.type.matches(variable.type())) {
      throw Types.mismatch("the initialiser of " + variable, contents.type, variable.type());
    }
    String name = variable.name();
    if (name.equals("llvm.used") || name.equals("llvm.compiler.used")) {
      for (Constant element : contents.operands) {
        Global used = element.symbol();
        if (used != null) {
          used.retain();
        }
      }
    } else if (!isSpecial(name)) {
      variable.setInitializer(InitializerWriter.of(contents));
    }
  }

  public static void setTarget(Alias alias, Constant aliasee) {
    Relocatable place = Relocatable.of(aliasee);
    Global target = place.symbol();
    if (target == null) {
      throw new CompileError("the alias " + alias + " must name a function or a variable");
    }
    alias.setTarget(target, place.number());
  }

  /** The end of an error about something unknown, which a newer LLVM may have written. */
  public static String versionNote(String producer) {
    return producer.isEmpty()
        ? ""
        : " (the module is from \"" + producer + "\"; Heddle reads the IR of LLVM 7 to 22)";
  }

  /** Whether one of the {@link #NAMED_METADATA} need be read. */
  public boolean wants(String name) {
    return !name.equals("llvm.dbg.cu") || module.flag("Debug Info Version") == DEBUG_INFO_VERSION;
  }

  /** Applies an operand of one of the {@link #NAMED_METADATA}. */
  public void addNamedMetadata(String name, Metadata node) {
    switch (name) {
      case "nvvmir.version" -> checkNvvmVersion(node.number(0));
      case "llvm.module.flags" -> module.setFlag(node.text(1), node.number(2));
      case "llvm.ident" ->
          module.setProducer(module.producer().isEmpty() ? node.text(0) : module.producer());
      case "nvvm.annotations" -> Annotations.apply(node);
      default -> {
        if (node.kind() == Metadata.Kind.COMPILE_UNIT) {
          module.addCompileUnit(node);
          hasDebugInfo = true;
          hasDebugVariables |= node.isFullUnit();
        }
      }
    }
  }

  private static void checkNvvmVersion(long major) {
    if (major > NVVM_IR_VERSION) {
      throw new CompileError(
          "NVVM IR version " + major + " is too new; Heddle reads up to " + NVVM_IR_VERSION);
    }
  }

  /** Whether {@code !dbg} counts. As in LLVM, it does not without the right version flag. */
  public boolean hasDebugInfo() {
    return hasDebugInfo;
  }

  /** Whether debug records count. Beside a mere line table, they could only sway the passes. */
  public boolean hasDebugVariables() {
    return hasDebugVariables;
  }

  /** Applies the {@code !dbg} of a function or variable. */
  public static void describe(Global symbol, Metadata node) {
    if (symbol instanceof Function function
        && !function.isDeclaration()
        && node.kind() == Metadata.Kind.SUBPROGRAM) {
      function.setSubprogram(node);
    } else if (symbol instanceof Variable variable
        && node.kind() == Metadata.Kind.GLOBAL_VARIABLE_EXPRESSION) {
      variable.setDebugVariable(node);
    }
  }
}
