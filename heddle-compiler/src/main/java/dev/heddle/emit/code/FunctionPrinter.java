package dev.heddle.emit.code;

import dev.heddle.diag.CompileError;
import dev.heddle.emit.debug.DebugInfo;
import dev.heddle.emit.debug.Trace;
import dev.heddle.emit.ptx.ModuleContext;
import dev.heddle.emit.ptx.Needs;
import dev.heddle.emit.ptx.Streamer;
import dev.heddle.emit.ptx.Text;
import dev.heddle.emit.select.Selector;
import dev.heddle.emit.storage.BlockOrder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import org.jspecify.annotations.Nullable;

/** The printing of one function's body. It shares nothing that changes with any other. */
public final class FunctionPrinter {
  private final Function function;
  private final int index;
  private final ModuleContext module;
  private final Needs needs;
  private final @Nullable Trace trace;
  private final Text declarations = new Text(128);
  private Text instructions = new Text(0);
  private int prologueSize;

  /** The index, among the module's definitions, keeps the function's labels apart from others'. */
  public FunctionPrinter(
      Function function, int index, ModuleContext module, @Nullable DebugInfo debug) {
    this.function = function;
    this.index = index;
    this.module = module;
    trace = debug == null ? null : debug.trace(function, index, module.names().of(function));
    needs = new Needs(module.target());
  }

  public Function function() {
    return function;
  }

  public Needs needs() {
    return needs;
  }

  public void print() {
    try {
      Body body = function.body();
      BlockOrder layout = new BlockOrder(body);
      Selector selection = new Selector(body, module, needs);
      selection.run(layout.cfg());
      Code code = new Code(selection, layout, module, needs, index);
      new BodyPrinter(code, layout, index, trace).print();
      Streamer out = new Streamer(declarations);
      code.frame.declare(out);
      code.registers.names.declare(out);
      prologueSize = code.constants.prologue.size();
      instructions = prologueSize == 0 ? code.text : code.constants.prologue.put(code.text);
      body.dropSmallAnalysis();
    } catch (CompileError error) {
      throw error.at(function.position(), function.name());
    }
  }

  /** Adds the debugging directives to the printed instructions. */
  public void annotate(DebugInfo debug) {
    if (trace != null) {
      Text plain = instructions;
      Text annotated = new Text(Math.clamp(plain.size() * 2L, 0, 1 << 30));
      DebugInfo.Copier copier = (start, end) -> annotated.put(plain, offset(start), offset(end));
      debug.annotate(trace, copier, new Streamer(annotated));
      instructions = annotated;
    }
  }

  /** The trace does not know of the prologue, which goes with the text that follows it. */
  private int offset(int place) {
    return place == 0 ? 0 : place + prologueSize;
  }

  /** About how many bytes {@link #writeBody} writes. */
  public int size() {
    return declarations.size() + instructions.size() + 16;
  }

  public void writeBody(Streamer out) {
    out.functionBody(declarations, instructions);
  }
}
