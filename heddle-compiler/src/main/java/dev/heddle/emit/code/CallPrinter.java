package dev.heddle.emit.code;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Effects;
import dev.heddle.emit.ptx.Identifiers;
import dev.heddle.emit.ptx.Prototype;
import dev.heddle.emit.ptx.Suffix;
import dev.heddle.emit.storage.Registers;
import dev.heddle.emit.storage.Variables;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;

/** Prints all that passes through param space: calls, parameters and returned values. */
final class CallPrinter {
  private static final int UNNUMBERED = -1;

  private final Body body;
  private final Code code;

  private int prototypes;

  CallPrinter(Code code) {
    this.body = code.body;
    this.code = code;
  }

  /** Loads the parameters that are not read piece by piece. */
  void loadParameters() {
    for (int i = 0; i < body.parameterCount(); i++) {
      int parameter = body.parameter(i);
      if (code.variables.of(parameter) != Variables.NO_VARIABLE
          && body.function().signature().parameter(i).fillsRegister()) {
        loadParameter(parameter, i, 0);
      }
    }
  }

  void loadParameter(int value, int index, long offset) {
    beginLoad(value);
    code.putParameter(index);
    code.offset(offset).close(']').end();
  }

  /** Taking the address of a device function's parameter copies it to local memory. */
  void parameterAddress(int value) {
    code.op("mov").mod(Suffix.number(body.type(value), false)).reg(value).next();
    code.putSymbol(value);
    code.end();
  }

  void returnValue(int terminator) {
    if (body.operandCount(terminator) > 0) {
      store(Identifiers.RESULT, UNNUMBERED, body.operand(terminator, 0));
    }
    code.op("ret").end();
  }

  /** A function that is called with other slots than it has is called through its address. */
  void call(int call) {
    Signature signature = body.payload(call, Signature.class);
    int attributes = Effects.callAttributes(body, call) & ~Attribute.KERNEL;
    Prototype prototype = Prototype.of(signature, attributes, code.module);
    Function callee = body.callee(call);
    Prototype declared = callee == null ? null : Prototype.of(callee, code.module);
    boolean direct = declared != null && prototype.fits(declared);
    int address = direct ? Registers.NO_REGISTER : code.registers.of(body.operand(call, 0));

    code.streamer.beginCall(declared != null && direct ? declared : prototype);
    for (int i = 0; i < prototype.parameters().size(); i++) {
      store(Identifiers.ARGUMENT, i, body.operand(call, i + 1));
    }
    if (!direct) {
      code.streamer.callPrototype(++prototypes, prototype);
    }
    printCall(call, prototype, address);
    loadResult(call, signature.result());
    code.streamer.endCall();
  }

  private void printCall(int call, Prototype prototype, int address) {
    boolean direct = address == Registers.NO_REGISTER;
    code.op(direct ? "call.uni" : "call");
    if (prototype.result() != null) {
      code.open('(').mod(Identifiers.CALL_RESULT).close(')');
    }
    code.next();
    if (direct) {
      code.putSymbol(body.operand(call, 0));
    } else {
      code.putRegister(address);
    }
    code.open('(');
    for (int i = 0; i < prototype.parameters().size(); i++) {
      code.next().put(Identifiers.ARGUMENT).decimal(i);
    }
    code.close(')');
    if (!direct) {
      code.next().put(Identifiers.PROTOTYPE).decimal(prototypes);
    }
    code.end();
  }

  private void loadResult(int call, Parameter result) {
    if (result.fillsRegister() && code.selection.uses(call) > 0) {
      beginLoad(call).mod(Identifiers.CALL_RESULT).close(']').end();
    }
    for (int piece = body.next(call); isPieceOf(piece, call); piece = body.next(piece)) {
      beginLoad(piece).mod(Identifiers.CALL_RESULT).offset(body.immediate(piece)).close(']').end();
    }
  }

  private boolean isPieceOf(int value, int call) {
    return body.is(value, Op.PIECE) && body.operand(value, 0) == call;
  }

  private Code beginLoad(int value) {
    return MemoryPrinter.shape(code.op("ld.param"), value, body.type(value)).data(value).open('[');
  }

  private void store(String name, int index, int value) {
    if (!body.is(value, Op.PIECES)) {
      store(name, index, 0, value);
      return;
    }
    for (int i = 0; i < body.operandCount(value); i += 2) {
      store(name, index, body.immediate(body.operand(value, i)), body.operand(value, i + 1));
    }
  }

  private void store(String name, int index, long offset, int value) {
    if (body.is(value, Op.UNDEF)) {
      return;
    }
    MemoryPrinter.shape(code.op("st.param"), NONE, body.type(value)).open('[').mod(name);
    if (index != UNNUMBERED) {
      code.text.decimal(index);
    }
    code.offset(offset).close(']').data(value).end();
  }
}
