package dev.heddle.emit;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;

/** The printing of one function's body. It shares nothing that changes with any other. */
final class FunctionPrinter {
  private final Function function;
  private final int index;
  private final ModuleContext module;
  private final Needs needs;
  private final Text declarations = new Text(128);
  private Text instructions = new Text(0);

  /** The index, among the module's definitions, keeps the function's labels apart from others'. */
  FunctionPrinter(Function function, int index, ModuleContext module) {
    this.function = function;
    this.index = index;
    this.module = module;
    needs = new Needs(module.target());
  }

  Function function() {
    return function;
  }

  Needs needs() {
    return needs;
  }

  void print() {
    try {
      Body body = function.body();
      Layout layout = new Layout(body);
      Selector selection = new Selector(body, module, needs);
      selection.run(layout);
      Code code = new Code(selection, layout, module, needs);
      new BodyPrinter(code, selection, layout, index).print();
      code.declare(new Streamer(declarations));
      instructions = code.finish();
    } catch (CompileError error) {
      throw error.at(function.position(), function.name());
    }
  }

  /** About how many bytes {@link #writeBody} writes. */
  int size() {
    return declarations.size() + instructions.size() + 16;
  }

  void writeBody(Streamer out) {
    out.functionBody(declarations, instructions);
  }
}
