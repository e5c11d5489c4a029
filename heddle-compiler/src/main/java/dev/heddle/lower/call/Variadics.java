package dev.heddle.lower.call;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.OpSet;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Rewriter;
import dev.heddle.rewrite.Values;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Passes the variable arguments of a call in a buffer on the caller's stack, each at its natural
 * alignment. A va_list is a pointer into that buffer.
 */
public final class Variadics extends Rewriter {
  private static final OpSet CANDIDATES = OpSet.of(Op.CALL, Op.VA_START, Op.VA_ARG);

  private static final long LIST_ACCESS = Access.aligned(8);

  private final Type localPointer;

  /** One buffer serves all the calls of a function, as no callee may keep it. */
  private int buffer = NONE;

  public Variadics(Body body, Target target) {
    super(body);
    localPointer = Type.pointer(AddressSpace.LOCAL, target.shortPointers());
  }

  public void run() {
    rewriteEachOnce(CANDIDATES);
  }

  @Override
  protected boolean applies(int instruction) {
    return !body.is(instruction, Op.CALL) || body.payload(instruction, Signature.class).variadic();
  }

  @Override
  protected int rewrite(int instruction) {
    if (body.is(instruction, Op.CALL)) {
      return call(instruction);
    }
    int list = body.operand(instruction, 0);
    if (body.is(instruction, Op.VA_ARG)) {
      return nextArgument(list, body.type(instruction));
    }
    if (!body.function().signature().variadic()) {
      throw new CompileError("llvm.va_start stands in a function that is not variadic");
    }
    return b.store(list, b.instruction(Op.VA_BUFFER, Type.PTR, 0, 0, null), LIST_ACCESS);
  }

  private int nextArgument(int list, Type type) {
    int unaligned = b.binaryWith(Op.ADD, b.load(Type.I64, list, LIST_ACCESS), type.alignment() - 1);
    int argument = b.reinterpret(b.binaryWith(Op.AND, unaligned, -type.alignment()), Type.PTR);
    b.store(list, b.pointerAt(argument, type.size()), LIST_ACCESS);
    return b.load(type, argument, Access.aligned(type.alignment()));
  }

  private int call(int call) {
    Signature signature = body.payload(call, Signature.class);
    int fixed = signature.fixedCount();
    long end = 0;
    for (int i = fixed; i < signature.parameters().size(); i++) {
      end = pass(body.operand(call, i + 1), signature.parameter(i), end);
    }
    int[] operands = new int[fixed + 2];
    for (int i = 0; i <= fixed; i++) {
      operands[i] = body.operand(call, i);
    }
    operands[fixed + 1] = end == 0 ? body.zero(Type.PTR) : b.cast(Op.SPACE_CAST, buffer, Type.PTR);
    List<Parameter> parameters = new ArrayList<>(signature.parameters().subList(0, fixed));
    parameters.add(Parameter.of(Type.PTR));
    int lowered = Values.copy(b, call, body.type(call), operands);
    body.setPayload(lowered, new Signature(signature.result(), parameters, fixed, true));
    return lowered;
  }

  /** Puts an argument after those that end at an offset, and returns where it ends. */
  private long pass(int argument, Parameter parameter, long after) {
    Type type = Objects.requireNonNullElse(parameter.byValue(), parameter.type());
    long offset = Type.alignUp(after, type.alignment());
    reserve(offset + type.size(), type.alignment());
    int address = b.pointerAt(buffer, offset);
    if (parameter.byValue() == null) {
      b.store(address, argument, Access.aligned(type.alignment()));
    } else {
      long access = Access.copy(type.alignment(), parameter.sourceAlignment());
      b.instruction(Op.MEMCPY, Type.VOID, 0, access, null, address, argument, b.i64(type.size()));
    }
    return offset + type.size();
  }

  private void reserve(long size, int alignment) {
    if (buffer == NONE) {
      buffer = b.alloca(localPointer, 1, 8);
    }
    long largest = Math.max(size, Access.slotSize(body.immediate(buffer)));
    body.setImmediate(buffer, Access.slot(largest, Math.max(alignment, body.alignment(buffer))));
  }
}
