package dev.heddle.builder.internal;

import static dev.heddle.ir.Body.NONE;
import static java.util.Objects.requireNonNull;

import dev.heddle.frontend.BodyBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import java.util.Arrays;

/**
 * Copies a built body for one compilation. It makes the calls that the text reader would make for
 * the printed body, in the same order, so that both give the same PTX. A value of the original
 * serves as its slot, and a block as its label.
 */
final class BodyCopier {
  private final Body from;
  private final IrModule module;
  private final BodyBuilder to;
  private final int position;

  BodyCopier(Body from, Function function, IrModule module) {
    this.from = from;
    this.module = module;
    to = new BodyBuilder(function, from.valueCount() * 2);
    position = function.position();
  }

  Body copy() {
    for (int i = 0; i < from.parameterCount(); i++) {
      to.define(from.parameter(i), to.body().parameter(i));
    }
    for (int block = 0; block < from.blockCount(); block++) {
      to.beginBlock(block);
      to.body().setUnroll(block, from.unroll(block));
      for (int value = from.first(block); value != NONE; value = from.next(value)) {
        to.beginInstruction(position);
        int result = from.op(value).isTerminator() ? terminator(value) : instruction(value);
        to.endInstruction();
        to.locate(from.location(value));
        if (!from.type(value).isVoid()) {
          to.define(value, result);
        }
      }
    }
    return to.finish();
  }

  private int instruction(int value) {
    Op op = from.op(value);
    Type type = type(value);
    int flags = from.flags(value);
    if (op.isCast()) {
      return to.convert(op, operand(value, 0), type, flags);
    }
    return switch (op) {
      case PHI -> phi(value);
      case BUILD -> insertEach(value);
      case PTR_ADD -> pointerAdd(value);
      case BUILTIN ->
          BuiltModule.callIntrinsic(
              to, from.payload(value, String.class), type, flags, operands(value));
      default -> {
        Object payload =
            from.payload(value) instanceof Signature signature
                ? BuiltModule.sized(signature, module)
                : from.payload(value);
        yield to.instruction(op, type, flags, from.immediate(value), payload, operands(value));
      }
    };
  }

  private int terminator(int value) {
    int block = from.block(value);
    switch (from.op(value)) {
      case JUMP -> to.jump(from.successor(block, 0));
      case BRANCH ->
          to.branch(operand(value, 0), from.successor(block, 0), from.successor(block, 1));
      case SWITCH -> {
        int count = from.operandCount(value);
        int copy = to.switchOn(operand(value, 0), from.successor(block, 0), count - 1);
        for (int i = 1; i < count; i++) {
          to.body().addEdge(copy, operand(value, i), from.successor(block, i));
        }
      }
      case RETURN -> to.returnValue(from.operandCount(value) == 0 ? NONE : operand(value, 0));
      default -> to.unreachable();
    }
    return NONE;
  }

  private int phi(int value) {
    int phi = to.phi(type(value), 0, from.operandCount(value));
    for (int i = 0; i < from.operandCount(value); i++) {
      to.addIncoming(phi, operand(value, i), from.incomingBlock(value, i));
    }
    return phi;
  }

  /** LLVM has no instruction that makes a whole from its elements. */
  private int insertEach(int value) {
    int whole = to.body().undef(type(value));
    for (int i = 0; i < from.operandCount(value); i++) {
      whole = to.insert(whole, i, operand(value, i));
    }
    return whole;
  }

  /** The offset is narrowed if the pointer has become short. */
  private int pointerAdd(int value) {
    IntList operands = new IntList(2);
    operands.add(operand(value, 0));
    operands.add(operand(value, 1));
    return to.elementAddress(Type.I8, operands, from.flags(value));
  }

  private int[] operands(int value) {
    int[] operands = new int[from.operandCount(value)];
    Arrays.setAll(operands, i -> operand(value, i));
    return operands;
  }

  private int operand(int user, int index) {
    int value = from.operand(user, index);
    Body body = to.body();
    return switch (from.op(value)) {
      case CONST -> body.constant(type(value), from.immediate(value));
      case UNDEF -> body.undef(type(value));
      case WIDE_CONST, ZERO -> body.leafFrom(from, value);
      case GLOBAL ->
          body.address(requireNonNull(module.find(from.payload(value, Global.class).name())));
      default -> to.valueIn(value) != NONE ? to.valueIn(value) : to.promise(value, type(value));
    };
  }

  private Type type(int value) {
    return BuiltModule.sized(from.type(value), module);
  }
}
