package dev.heddle.emit.code;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Effects;
import dev.heddle.diag.CompileError;
import dev.heddle.emit.debug.Trace;
import dev.heddle.emit.storage.BlockOrder;
import dev.heddle.emit.storage.Variables;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Op;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;
import org.jspecify.annotations.Nullable;

/** Walks a selected body in the order of its layout, and hands each instruction to its printer. */
final class BodyPrinter {
  private final Body body;
  private final BlockOrder layout;
  private final Code code;
  private final Variables variables;
  private final BranchPrinter branches;
  private final ArithmeticPrinter arithmetic;
  private final ConversionPrinter conversions;
  private final MemoryPrinter memory;
  private final CallPrinter calls;
  private final AssemblyPrinter assembly;
  private final IntrinsicPrinter intrinsics;
  private final @Nullable Trace trace;

  /** For each block, pairs of a phi in a successor and the value that it gets from this block. */
  private final IntGroups edgeCopies;

  BodyPrinter(Code code, BlockOrder layout, int function, @Nullable Trace trace) {
    this.trace = trace;
    this.body = code.body;
    this.layout = layout;
    this.code = code;
    variables = code.variables;
    branches = new BranchPrinter(code, layout, function);
    arithmetic = new ArithmeticPrinter(code);
    conversions = new ConversionPrinter(code);
    memory = new MemoryPrinter(code);
    calls = new CallPrinter(code);
    assembly = new AssemblyPrinter(code, function);
    intrinsics = new IntrinsicPrinter(code);
    edgeCopies = findEdgeCopies();
  }

  void print() {
    calls.loadParameters();
    for (int place = 0; place < layout.size(); place++) {
      int block = layout.block(place);
      code.constants.beginBlock(layout.isInLoop(place));
      branches.beginBlock(block);
      if (trace != null) {
        trace.beginBlock(block, code.text.size());
      }
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (!variables.isFree(value)) {
          print(value);
        }
      }
    }
    if (trace != null) {
      trace.finish(code.text.size(), new ValueHomes(code, edgeCopies));
    }
  }

  private void print(int value) {
    int start = code.text.size();
    try {
      instruction(value);
    } catch (CompileError error) {
      throw error.at(body.position(value), null);
    }
    if (trace != null) {
      trace.printed(value, start, code.text.size());
    }
  }

  private void instruction(int value) {
    Op op = body.op(value);
    switch (op.form()) {
      case CAST -> conversions.cast(value);
      case MEMORY -> access(value, op);
      case TERMINATOR -> terminator(value, op);
      case OTHER -> other(value, op);
      default -> {
        if (op == Op.COPYSIGN) {
          arithmetic.copySign(value);
        } else {
          arithmetic.operation(value);
        }
      }
    }
  }

  private void access(int value, Op op) {
    switch (op) {
      case LOAD -> memory.load(value);
      case STORE -> memory.store(value);
      default -> memory.atomic(value);
    }
  }

  private void other(int value, Op op) {
    switch (op) {
      case MACHINE -> arithmetic.machine(value);
      case ICMP, FCMP -> arithmetic.comparison(value);
      case SELECT -> arithmetic.selection(value);
      case ADD_CHAIN, SUB_CHAIN -> arithmetic.chain(value);
      case PHI -> code.moves.move(code.registers.of(value), inbox(value));
      case FREEZE -> conversions.cast(value);
      case BUILD -> conversions.pack(value);
      case EXTRACT -> conversions.unpack(value, body.immediate(value) != 0);
      case PIECE -> piece(value, body.operand(value, 0));
      case PARAM_ADDRESS -> calls.parameterAddress(value);
      case VA_BUFFER -> calls.loadParameter(value, body.parameterCount(), 0);
      case FENCE -> memory.fence(value);
      case ASM -> assembly.print(value);
      case CALL, INTRINSIC, TRAP -> call(value, op);
      case LIFETIME_START, LIFETIME_END, DEBUG_VALUE -> {}
      default -> arithmetic.operation(value);
    }
  }

  /** The pieces of a call's result are loaded with the call. */
  private void piece(int piece, int whole) {
    if (body.is(whole, Op.PARAM)) {
      calls.loadParameter(piece, (int) body.immediate(whole), body.immediate(piece));
    } else if (!body.is(whole, Op.CALL)) {
      conversions.unpack(piece, body.immediate(piece) != 0);
    }
  }

  /** Without an {@code exit}, ptxas would see a path from a dead end to whatever follows it. */
  private void call(int call, Op op) {
    switch (op) {
      case CALL -> calls.call(call);
      case INTRINSIC -> intrinsics.print(call);
      default -> code.op("trap").end();
    }
    boolean ends = (Effects.of(body, call) & Effect.NO_RETURN) != 0;
    if (ends && !body.is(body.next(call), Op.UNREACHABLE)) {
      code.op("exit").end();
    }
  }

  private void terminator(int terminator, Op op) {
    int block = body.block(terminator);
    for (int i = 0; i < edgeCopies.count(block); i += 2) {
      code.moves.copy(inbox(edgeCopies.get(block, i)), edgeCopies.get(block, i + 1));
    }
    switch (op) {
      case JUMP -> {
        boolean needed = trace != null && trace.needsCode(terminator);
        branches.jump(branches.labelOf(body.successor(block, 0)), !needed);
      }
      case BRANCH -> branches.branch(terminator);
      case SWITCH -> new SwitchPrinter(code, branches, terminator).print();
      case RETURN -> calls.returnValue(terminator);
      default -> code.op("exit").end();
    }
  }

  private int inbox(int phi) {
    return code.registers.variable(variables.inbox(phi), body.type(phi));
  }

  private IntGroups findEdgeCopies() {
    IntList copies = new IntList();
    for (int place = 1; place < layout.size(); place++) {
      for (int phi = body.first(layout.block(place)); body.is(phi, Op.PHI); phi = body.next(phi)) {
        for (int i = 0; i < body.operandCount(phi); i++) {
          if (!body.is(body.operand(phi, i), Op.UNDEF)) {
            copies.add(body.incomingBlock(phi, i));
            copies.add(phi);
            copies.add(body.incomingBlock(phi, i));
            copies.add(body.operand(phi, i));
          }
        }
      }
    }
    return new IntGroups(body.blockCount(), copies);
  }
}
