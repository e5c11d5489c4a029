package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Routine;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Statement;
import java.util.List;

/** Decodes one function's statements, by handing each to the family that has its opcode. */
final class FunctionDecoder {
  /** Opcodes of PTX that the simulator does not have. They fault when they are reached. */
  private static final String UNSUPPORTED =
      " brkpt istypep multimem suld suq sured sust tex tld4 txq ";

  private final Program program;
  private final PtxFunction function;
  private final List<Statement> statements;
  private final Slots slots;
  private final FlowGraph flow;
  private final SwapLoops swapLoops;
  private final RegisterUses uses;
  private final EarlyReads earlyReads;

  FunctionDecoder(Program program, PtxFunction function) {
    this.program = program;
    this.function = function;
    statements = function.body();
    slots = new Slots(program, function);
    flow = new FlowGraph(statements, function.isKernel());
    swapLoops = new SwapLoops(statements);
    uses = new RegisterUses(function);
    earlyReads = new EarlyReads(statements, flow);
  }

  Routine decode() {
    Instruction[] code = new Instruction[statements.size()];
    for (int pc = 0; pc < code.length; pc++) {
      slots.enter(pc);
      code[pc] = decode(new Decoding(this, statements.get(pc), pc));
    }
    Routine.Layout layout = slots.finish();
    return new Routine(statements, code, StraightRun.find(code, flow.jumpTargets(), slots), layout);
  }

  Program program() {
    return program;
  }

  PtxFunction function() {
    return function;
  }

  Slots slots() {
    return slots;
  }

  FlowGraph flow() {
    return flow;
  }

  RegisterUses uses() {
    return uses;
  }

  SwapLoops swapLoops() {
    return swapLoops;
  }

  private Instruction decode(Decoding d) {
    earlyReads.emitWait(d);
    boolean known =
        BulkOps.decode(d)
            || MemoryOps.decode(d)
            || MoveOps.decode(d)
            || ControlOps.decode(d)
            || CompareOps.decode(d)
            || ConvertOps.decode(d)
            || (d.hasFloatType() ? FloatOps.decode(d) : IntegerOps.decode(d) || BitOps.decode(d))
            || AddressOps.decode(d)
            || AtomicOps.decode(d)
            || BarrierOps.decode(d)
            || WarpOps.decode(d)
            || AsyncOps.decode(d)
            || MatrixOps.decode(d)
            || WgmmaOps.decode(d)
            || TensorMemoryOps.decode(d)
            || VideoOps.decode(d);
    if (!known && !UNSUPPORTED.contains(" " + d.opcode() + " ")) {
      throw d.error("the simulator knows no such instruction");
    }
    if (!known) {
      d.refuse();
    }
    return d.finish();
  }
}
