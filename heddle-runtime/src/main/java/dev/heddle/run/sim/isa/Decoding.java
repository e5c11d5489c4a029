package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.memory.ModuleImage;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.PtxException;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Statement;
import dev.heddle.run.sim.ptx.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * One statement on its way to an instruction. A family takes modifiers and operands from it and
 * emits what they mean. A modifier or operand that nothing has taken is an error, so none is ever
 * ignored.
 */
final class Decoding {
  private final FunctionDecoder function;
  private final Statement statement;
  private final int pc;
  private final Modifiers modifiers;
  private final Operands operands = new Operands(this);
  private final List<Instruction> emitted = new ArrayList<>(2);
  private long takenModifiers;
  private int takenOperands;

  Decoding(FunctionDecoder function, Statement statement, int pc) {
    this.function = function;
    this.statement = statement;
    this.pc = pc;
    modifiers = function.program().modifiersOf(statement);
    if (modifiers.words.length >= Long.SIZE) {
      throw error("there are too many modifiers");
    }
  }

  FunctionDecoder function() {
    return function;
  }

  Slots slots() {
    return function.slots();
  }

  ModuleImage image() {
    return function.program().image();
  }

  boolean isLockstep() {
    return image().isLockstep();
  }

  Statement statement() {
    return statement;
  }

  int pc() {
    return pc;
  }

  String opcode() {
    return modifiers.opcode;
  }

  /** Takes a modifier, if it is there. */
  boolean has(String word) {
    return !either(word).isEmpty();
  }

  /** Takes the first modifier that is one of some, and returns it; or else the empty string. */
  String either(String... words) {
    for (int i = 0; i < modifiers.words.length; i++) {
      for (int w = 0; w < words.length && isFree(i); w++) {
        if (modifiers.words[i].equals(words[w])) {
          take(i);
          return words[w];
        }
      }
    }
    return "";
  }

  /** Takes one of some modifiers, and returns it. */
  String oneOf(String... words) {
    String word = either(words);
    if (word.isEmpty()) {
      throw error("one of ." + String.join(", .", words) + " is missing");
    }
    return word;
  }

  /**
   * Takes the first modifier that starts with a prefix, and returns it; or else the empty string.
   */
  String withPrefix(String prefix) {
    for (int i = 0; i < modifiers.words.length; i++) {
      if (isFree(i) && modifiers.words[i].startsWith(prefix)) {
        take(i);
        return modifiers.words[i];
      }
    }
    return "";
  }

  boolean hasFloatType() {
    for (Type type : modifiers.types) {
      if (type != null && type.isFloat()) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a type has not been taken yet. */
  boolean hasFreeType() {
    for (int i = 0; i < modifiers.words.length; i++) {
      if (isFree(i) && modifiers.types[i] != null) {
        return true;
      }
    }
    return false;
  }

  /** Takes the next type. */
  Type type() {
    for (int i = 0; i < modifiers.words.length; i++) {
      Type type = modifiers.types[i];
      if (isFree(i) && type != null) {
        take(i);
        return type;
      }
    }
    throw error("a type is missing");
  }

  /** Takes the next type, which must be of a width in a range. */
  Type type(int leastBits, int mostBits) {
    Type type = type();
    if (type.bits() < leastBits || type.bits() > mostBits) {
      throw error("." + type + " is not a type of this instruction");
    }
    return type;
  }

  /** Takes the next state space; without one, addressing is generic. */
  Space space() {
    for (int i = 0; i < modifiers.words.length; i++) {
      Space space = isFree(i) ? Space.named(modifiers.words[i]) : null;
      if (space != null && space != Space.REGISTER) {
        take(i);
        return space;
      }
    }
    return Space.GENERIC;
  }

  int operandCount() {
    return statement.operands().size();
  }

  /** Takes an operand, and all before it. */
  Operand operand(int index) {
    if (index >= operandCount()) {
      throw error("operand " + (index + 1) + " is missing");
    }
    takenOperands = Math.max(takenOperands, index + 1);
    return statement.operands().get(index);
  }

  /** Returns what turns parts of operands into slots. */
  Operands operands() {
    return operands;
  }

  int source(int index, Type type) {
    return operands.source(operand(index), type, false);
  }

  int target(int index, Type type) {
    return operands.target(operand(index), type, false);
  }

  /** Takes an operand that has to be a number. */
  long immediate(int index) {
    if (operand(index) instanceof Operand.Literal literal) {
      return literal.bits();
    }
    throw error("operand " + (index + 1) + " must be a number");
  }

  /** Takes an operand that is the name of a label or the like. */
  String name(int index) {
    if (operand(index) instanceof Operand.Name name) {
      return name.text();
    }
    throw error("operand " + (index + 1) + " must be a name");
  }

  /** Adds a step to the instruction, and returns true. */
  boolean emit(Instruction step) {
    emitted.add(step);
    return true;
  }

  /** Makes this an instruction that does nothing here, whatever its modifiers and operands. */
  boolean ignore() {
    takenModifiers = -1;
    takenOperands = operandCount();
    return true;
  }

  /** Makes this an instruction that faults when it is reached. */
  boolean fault(Fault.Kind kind, String cause) {
    ignore();
    emitted.clear();
    return emit(
        Lanewise.each((warp, registers, lane) -> {
          throw new Halt(kind, lane, cause);
        }));
  }

  /** Makes this an instruction that the simulator does not have. */
  boolean refuse() {
    return fault(Fault.Kind.UNSUPPORTED, "the simulator does not support " + statement.mnemonic());
  }

  PtxException error(String message) {
    return function
        .program()
        .module()
        .error(statement.line(), statement.mnemonic() + ": " + message);
  }

  Instruction finish() {
    for (int i = 0; i < modifiers.words.length; i++) {
      if (isFree(i)) {
        throw error("the simulator knows no ." + modifiers.words[i] + " on this instruction");
      }
    }
    if (takenOperands < operandCount()) {
      throw error("there are " + operandCount() + " operands, but it takes " + takenOperands);
    }
    Instruction instruction = Instruction.sequence(emitted);
    Operand.Name guard = statement.guard();
    if (guard != null) {
      instruction.guardBy(operands.register(guard.text(), Type.PRED, false), guard.negated());
    }
    return instruction;
  }

  private boolean isFree(int index) {
    return ((takenModifiers >>> index) & 1) == 0;
  }

  private void take(int index) {
    takenModifiers |= 1L << index;
  }
}
