package dev.heddle.lower.call;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.OpSet;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.rewrite.Rewriter;
import dev.heddle.rewrite.Transfers;
import dev.heddle.rewrite.Values;
import dev.heddle.target.Target;
import dev.heddle.util.IntList;

/**
 * Makes parameters, arguments and results explicit pieces of their {@code .param} slots, and gives
 * inline assembly operands that fit registers.
 */
public final class Calls extends Rewriter {
  private static final OpSet CANDIDATES = OpSet.of(Op.CALL, Op.ASM, Op.RETURN);

  private final Transfers transfers;
  private final RegisterTypes registers;

  public Calls(Body body, Target target) {
    super(body);
    transfers = new Transfers(b, target);
    registers = new RegisterTypes(target);
  }

  public void run() {
    readParameters();
    Parameter result = body.function().signature().result();
    if (body.mayContain(Op.CALL) || body.mayContain(Op.ASM) || !isDirect(result)) {
      rewriteEachOnce(CANDIDATES);
    }
  }

  /** The widest piece of a slot of the function that is being lowered. */
  static int widestInSlot(Body body, Parameter parameter) {
    return Math.min(parameter.alignmentInSlot(body.function().isKernel()), Access.WIDEST);
  }

  /** A direct call has its callee's slots, which may be less aligned than the call says. */
  private static int widestInCall(Parameter passed, Parameter declared) {
    int alignment = Math.min(passed.alignmentInSlot(false), declared.alignmentInSlot(false));
    return Math.min(alignment, Access.WIDEST);
  }

  /** Whether the emitter moves the value as it is. */
  private static boolean isDirect(Parameter parameter) {
    return parameter.type().isVoid() || parameter.fillsRegister();
  }

  /** Such an integer has a slot of 32 or 64 bits, and any other value has its memory layout. */
  private static boolean isSmallInteger(Type type) {
    return type.isInteger() && type.bits() < 64;
  }

  private void readParameters() {
    Signature signature = body.function().signature();
    int[] values = null;
    for (int i = 0; i < body.parameterCount(); i++) {
      Parameter parameter = signature.parameter(i);
      if (!isDirect(parameter) && parameter.byValue() == null) {
        if (values == null) {
          values = new int[body.parameterCount()];
          b.atStart();
        }
        values[i] = receive(body.parameter(i), parameter.type(), widestInSlot(body, parameter));
      }
    }
    if (values != null) {
      replaceParameters(values);
    }
  }

  /** Makes all but the readers of its slot use another value for each parameter that has one. */
  private void replaceParameters(int[] values) {
    for (int block = 0; block < body.blockCount(); block++) {
      for (int user = body.first(block); user != NONE; user = body.next(user)) {
        if (body.is(user, Op.PIECE)) {
          continue;
        }
        if (body.is(user, Op.DEBUG_VALUE)) {
          body.setImmediate(user, replacement(body, body.debugValue(user), values));
        }
        for (int i = body.operandCount(user) - 1; i >= 0; i--) {
          body.setOperand(user, i, replacement(body, body.operand(user, i), values));
        }
      }
    }
  }

  private static int replacement(Body body, int value, int[] values) {
    int replacement = body.is(value, Op.PARAM) ? values[(int) body.immediate(value)] : NONE;
    return replacement == NONE ? value : replacement;
  }

  @Override
  protected boolean applies(int instruction) {
    if (body.is(instruction, Op.RETURN)) {
      return !isDirect(body.function().signature().result());
    }
    return body.is(instruction, Op.CALL)
        || (body.is(instruction, Op.ASM) && body.mayHaveUnusualTypes());
  }

  @Override
  protected int rewrite(int instruction) {
    if (body.is(instruction, Op.RETURN)) {
      Parameter result = body.function().signature().result();
      body.setOperand(
          instruction, 0, send(body.operand(instruction, 0), result, widestInSlot(body, result)));
      return instruction;
    }
    if (body.is(instruction, Op.ASM)) {
      return new AssemblyOperands(b, registers).rewrite(instruction);
    }
    Signature signature = body.payload(instruction, Signature.class);
    Function callee = body.callee(instruction);
    Signature declared = callee == null ? signature : callee.signature();
    for (int i = 0; i < signature.parameters().size(); i++) {
      Parameter passed = signature.parameter(i);
      if (!isDirect(passed)) {
        int widest =
            widestInCall(passed, i < declared.fixedCount() ? declared.parameter(i) : passed);
        body.setOperand(instruction, i + 1, send(body.operand(instruction, i + 1), passed, widest));
      }
    }
    Type type = body.type(instruction);
    int widest = widestInCall(signature.result(), declared.result());
    return isDirect(signature.result())
        ? instruction
        : receive(Values.copy(b, instruction, type), type, widest);
  }

  private int receive(int slot, Type type, int widest) {
    if (isSmallInteger(type)) {
      return b.resize(Values.piece(b, slot, 0, Type.integer(type.size() * 8)), type, false);
    }
    return transfers.read(type, widest, (offset, part) -> Values.piece(b, slot, offset, part));
  }

  private int send(int value, Parameter parameter, int widest) {
    IntList pairs = new IntList();
    Transfers.Sink slot =
        (offset, part) -> {
          if (!body.is(part, Op.UNDEF)) {
            pairs.add(b.i64(offset));
            pairs.add(part);
          }
        };
    Type type = parameter.type();
    Type copied = parameter.byValue();
    if (copied != null) {
      sendCopy(value, copied, parameter.sourceAlignment(), widest, slot);
    } else if (isSmallInteger(type)) {
      boolean signed = parameter.hasAny(Parameter.SIGN_EXTEND);
      slot.write(0, b.resize(value, RegisterTypes.rounded(type.bits()), signed));
    } else {
      transfers.write(value, widest, slot);
    }
    return b.instruction(Op.PIECES, type, 0, 0, null, pairs.toArray());
  }

  private void sendCopy(int pointer, Type copied, int alignment, int widest, Transfers.Sink slot) {
    ByValueParameters.checkSize(copied);
    long access = Access.aligned(alignment);
    Transfers.copy(
        copied.size(),
        widest,
        (offset, type) -> b.load(type, b.pointerAt(pointer, offset), Transfers.at(access, offset)),
        slot);
  }
}
