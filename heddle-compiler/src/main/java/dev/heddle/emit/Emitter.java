package dev.heddle.emit;

import dev.heddle.diag.CompileError;
import dev.heddle.emit.code.FunctionPrinter;
import dev.heddle.emit.code.ValueHomes;
import dev.heddle.emit.debug.DebugInfo;
import dev.heddle.emit.debug.Homes;
import dev.heddle.emit.ptx.ModuleContext;
import dev.heddle.emit.ptx.Names;
import dev.heddle.emit.ptx.Needs;
import dev.heddle.emit.ptx.ParamSlot;
import dev.heddle.emit.ptx.Prototype;
import dev.heddle.emit.ptx.Streamer;
import dev.heddle.emit.ptx.Streamer.Visibility;
import dev.heddle.emit.ptx.Text;
import dev.heddle.ir.Alias;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Variable;
import dev.heddle.target.Feature;
import dev.heddle.target.Settings;
import dev.heddle.target.Target;
import dev.heddle.util.Workers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints a lowered module: its header, declarations, variables, functions and aliases. */
public final class Emitter {
  private static final int SMALL_KERNEL_PARAMETERS = 4352;
  private static final int LARGE_KERNEL_PARAMETERS = 32764;

  private final IrModule module;
  private final VariableOrder variables;
  private final ModuleContext context;
  private final Needs needs;
  private final @Nullable DebugInfo debug;
  private final Set<Global> declared = new HashSet<>();
  private final Text declarationText = new Text(1024);
  private final Streamer declarations = new Streamer(declarationText);
  private final List<Emitted.Entry> kernels = new ArrayList<>();

  private Emitter(IrModule module, Target target, Settings settings) {
    this.module = module;
    variables = new VariableOrder(module);
    Names names = new Names(module, variables.exposed());
    context = new ModuleContext(target, settings, names, module.triple().contains("nvcl"));
    needs = new Needs(target);
    debug = module.compileUnits().isEmpty() ? null : new DebugInfo(module, target);
  }

  /** Prints a module whose aliases all name device functions. Its bodies are used up. */
  public static Emitted emit(IrModule module, Target target, Settings settings, Workers workers) {
    return new Emitter(module, target, settings).emit(workers);
  }

  private Emitted emit(Workers workers) {
    Text variableText = new Text(Math.clamp(variables.ordered().size() * 64L, 1024, 1 << 30));
    new VariablePrinter(context, new Streamer(variableText), needs).print(variables);
    for (String name : module.assembly().names()) {
      Global symbol = module.find(name);
      if (symbol != null) {
        needs.symbol(symbol);
      }
    }
    if (!module.assembly().text().isEmpty()) {
      needs.assembly();
    }
    declareAll(needs);

    List<FunctionPrinter> functions = new ArrayList<>();
    for (Function function : module.definitions()) {
      if (function.isDefinedHere()) {
        functions.add(new FunctionPrinter(function, functions.size(), context, debug));
      }
    }
    workers.forEach(functions, FunctionPrinter::print);
    Text debugText = debug == null ? new Text(0) : annotate(functions, debug);
    Text heads = new Text(1024);
    int[] headStarts = new int[functions.size() + 1];
    long size = (long) variableText.size() + debugText.size();
    int version = needs.ptx();
    for (int i = 0; i < functions.size(); i++) {
      FunctionPrinter function = functions.get(i);
      declared.add(function.function());
      declareAll(function.needs());
      head(function.function(), new Streamer(heads));
      headStarts[i + 1] = heads.size();
      size += function.size();
      version = Math.max(version, function.needs().ptx());
    }
    Text aliasText = aliases();
    version = Math.max(version, needs.ptx());
    for (FunctionPrinter function : functions) {
      function.needs().checkSurvives(version, function.function());
    }

    Text text =
        new Text(Math.clamp(size + heads.size() + declarationText.size() + 256, 0, 1 << 30));
    Streamer out = new Streamer(text);
    out.header(version, context.target().gpu(), context.openCl(), debug != null && debug.isFull());
    text.put(declarationText);
    putVariablesAndAssembly(variableText, text);
    for (int i = 0; i < functions.size(); i++) {
      out.blankLine();
      text.put(heads, headStarts[i], headStarts[i + 1]);
      functions.get(i).writeBody(out);
    }
    return new Emitted(text.put(aliasText).put(debugText).toBytes(), version, kernels);
  }

  /** Assembly comes first if it can, since it may define a variable that the IR only declares. */
  private void putVariablesAndAssembly(Text variableText, Text text) {
    if (module.assembly().isAfterVariables()) {
      text.put(variableText);
    }
    if (!module.assembly().text().isEmpty()) {
      new Streamer(text).assembly(module.assembly().text());
    }
    if (!module.assembly().isAfterVariables()) {
      text.put(variableText);
    }
  }

  /** Gives the functions their debugging directives, and returns those that end the module. */
  private Text annotate(List<FunctionPrinter> functions, DebugInfo info) {
    Map<Metadata, Homes.Symbol> symbols = new LinkedHashMap<>();
    for (Variable variable : variables.ordered()) {
      Metadata node = variable.debugVariable();
      Homes.Symbol symbol = ValueHomes.symbolOf(variable, context.names());
      if (node != null && symbol != null) {
        symbols.put(node, symbol);
      }
    }
    info.describe(symbols);
    for (FunctionPrinter function : functions) {
      function.annotate(info);
    }
    if (info.hasInlining()) {
      needs.allowed(Feature.INLINED_AT.requirement());
    }
    Text text = new Text(1024);
    info.finish(new Streamer(text));
    return text;
  }

  private static Visibility visibility(Global function) {
    if (!function.isDefinedHere()) {
      return Visibility.EXTERN;
    }
    return switch (function.linkage()) {
      case INTERNAL -> Visibility.INTERNAL;
      case EXTERNAL -> Visibility.VISIBLE;
      default -> Visibility.WEAK;
    };
  }

  /** Declares the functions that are named before their definition, or have none. */
  private void declareAll(Needs user) {
    for (Global symbol : user.symbols()) {
      if (!(symbol instanceof Variable)) {
        declare(symbol);
      }
    }
  }

  private void declare(Global symbol) {
    String name = context.names().of(symbol);
    if (declared.add(symbol) && !(symbol.isDeclaration() && module.assembly().declares(name))) {
      Function function = (Function) (symbol instanceof Alias alias ? alias.target() : symbol);
      Prototype prototype = Prototype.of(function, context);
      declarations.functionHead(visibility(symbol), name, prototype, context.openCl());
      declarations.endDeclaration();
    }
  }

  private void head(Function function, Streamer out) {
    String name = context.names().of(function);
    Prototype prototype = Prototype.of(function, context);
    out.functionHead(visibility(function), name, prototype, context.openCl());
    if (function.isKernel()) {
      try {
        checkKernel(function, prototype);
        LaunchBounds.print(function, context.target(), out, needs);
      } catch (CompileError error) {
        throw error.at(function.position(), function.name());
      }
      kernels.add(new Emitted.Entry(name, prototype.parameters()));
    }
  }

  private void checkKernel(Function kernel, Prototype prototype) {
    if (!kernel.signature().resultType().isVoid() || kernel.signature().variadic()) {
      throw new CompileError(
          kernel + " is a kernel, which can neither return a value nor be variadic");
    }
    for (ParamSlot slot : prototype.parameters()) {
      if (slot.isHandle() && !context.openCl()) {
        needs.feature(Feature.HANDLE_PARAMETERS, "an image or sampler parameter");
      }
    }
    long parameterBytes = prototype.size();
    if (parameterBytes > SMALL_KERNEL_PARAMETERS) {
      String user = "the kernel " + kernel + " with " + parameterBytes + " bytes of parameters";
      if (parameterBytes > LARGE_KERNEL_PARAMETERS) {
        throw new CompileError(
            user + " is over the limit of " + LARGE_KERNEL_PARAMETERS + "; pass a pointer instead");
      }
      needs.feature(Feature.LARGE_KERNEL_PARAMETERS, user);
    }
  }

  private Text aliases() {
    Text text = new Text(0);
    for (Global global : module.globals()) {
      if (global instanceof Alias alias) {
        needs.feature(Feature.ALIAS, "the alias " + alias);
        declare(alias);
        new Streamer(text).alias(context.names().of(alias), context.names().of(alias.target()));
      }
    }
    return text;
  }
}
