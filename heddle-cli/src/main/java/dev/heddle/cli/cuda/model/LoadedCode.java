package dev.heddle.cli.cuda.model;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.run.Buffer;
import dev.heddle.run.ElementType;
import dev.heddle.run.PtxModule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A module in one context, with its own variables. */
public final class LoadedCode {
  private final Cuda cuda;
  private final Context context;
  private final String name;
  private final PtxModule module;
  private final Map<String, Function> functions = new HashMap<>();
  private final Map<String, Allocation> variables = new HashMap<>();

  LoadedCode(Cuda cuda, Context context, Library library) {
    this.cuda = cuda;
    this.context = context;
    name = library.name();
    module = library.load(cuda.simulation().device(), cuda.gpu());
    for (String variable : module.variableNames()) {
      Buffer buffer = module.variable(variable).as(ElementType.U8);
      variables.put(variable, cuda.memory().add(Allocation.Kind.VARIABLE, buffer, context, 0));
    }
  }

  public Context context() {
    return context;
  }

  public List<String> kernelNames() {
    return module.kernelNames();
  }

  public Function function(String kernel) {
    Function function = functions.get(kernel);
    if (function == null) {
      require(kernelNames().contains(kernel), Result.NOT_FOUND, name + " has no kernel " + kernel);
      function = new Function(this, module.kernel(kernel), cuda.gpu());
      functions.put(kernel, function);
    }
    return function;
  }

  public Allocation variable(String variable) {
    Allocation found = variables.get(variable);
    if (found == null) {
      throw new CudaException(Result.INVALID_SYMBOL, name + " has no variable " + variable);
    }
    return found;
  }

  String name() {
    return name;
  }

  void close() {
    functions.values().forEach(cuda.handles()::remove);
    variables.values().forEach(cuda.memory()::free);
    module.close();
  }
}
