package dev.heddle.emit.code;

import static dev.heddle.emit.storage.Registers.NO_REGISTER;
import static dev.heddle.emit.storage.Variables.NO_VARIABLE;

import dev.heddle.emit.ptx.RegisterClass;
import dev.heddle.emit.storage.Registers;
import dev.heddle.emit.storage.Variables;
import dev.heddle.ir.Body;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;

/** Chooses the register of each value, at the value's first appearance in the text. */
final class ValueRegisters {
  final Registers names;
  private final Code code;
  private final Body body;
  private final Variables variables;

  ValueRegisters(Code code, Registers names) {
    this.code = code;
    this.names = names;
    body = code.body;
    variables = code.variables;
  }

  int temporary(RegisterClass kind) {
    if (kind == RegisterClass.B128) {
      code.needs.feature(Feature.B128_REGISTERS, "a 128-bit operand");
    }
    return names.fresh(kind);
  }

  int of(int value) {
    int variable = variables.of(value);
    return variable != NO_VARIABLE
        ? variable(variable, body.type(value))
        : code.constants.of(value);
  }

  /** The register of one field or lane of a result, or of the whole if it has no parts. */
  int field(int value, int index) {
    Type type = body.type(value);
    return variable(
        variables.of(value) + index, variables.isSplit(type) ? type.element(index) : type);
  }

  int variable(int variable, Type type) {
    int register = names.known(variable);
    if (register != NO_REGISTER) {
      return register;
    }
    names.assign(variable, temporary(RegisterClass.of(type)));
    return names.known(variable);
  }
}
