package dev.heddle.emit.code;

import static dev.heddle.emit.storage.Variables.NO_VARIABLE;
import static dev.heddle.ir.Body.NONE;

import dev.heddle.emit.debug.Homes;
import dev.heddle.emit.ptx.Names;
import dev.heddle.emit.ptx.Streamer;
import dev.heddle.emit.ptx.Text;
import dev.heddle.emit.storage.Registers;
import dev.heddle.emit.storage.Variables;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.IntGroups;
import org.jspecify.annotations.Nullable;

/** Tells debug information which registers and symbols a printed function's values were given. */
public final class ValueHomes implements Homes {
  private final Code code;
  private final Body body;
  private final Variables variables;
  private final Registers registers;
  private final IntGroups edgeCopies;

  /**
   * For each block, {@code edgeCopies} has pairs of a phi and the value that the block gives it.
   */
  ValueHomes(Code code, IntGroups edgeCopies) {
    this.code = code;
    this.edgeCopies = edgeCopies;
    body = code.body;
    variables = code.variables;
    registers = code.registers.names;
  }

  /** The memory of a variable that this module defines or declares. */
  public static @Nullable Symbol symbolOf(Variable variable, Names names) {
    boolean isMemory =
        variable.role() == Variable.Role.DATA || variable.role() == Variable.Role.MANAGED;
    return isMemory && names.has(variable)
        ? new Symbol(names.of(variable), variable.space())
        : null;
  }

  @Override
  public int register(int value) {
    boolean whole = variables.of(value) != NO_VARIABLE && !variables.isSplit(body.type(value));
    return whole ? registers.known(variables.of(value)) : NOTHING;
  }

  @Override
  public int contents(int value) {
    return variables.of(value);
  }

  @Override
  public String name(int register) {
    return Registers.classOf(register)
        .prefix
        .concat(Integer.toString(Registers.numberOf(register)));
  }

  @Override
  public @Nullable Symbol pointee(int pointer) {
    if (body.is(pointer, Op.PARAM)) {
      return isByValue(pointer) ? parameter(pointer) : null;
    }
    int symbol = code.symbols.of(pointer);
    if (body.is(symbol, Op.ALLOCA)) {
      return new Symbol(code.frame.nameOf(symbol), AddressSpace.LOCAL);
    }
    if (body.is(symbol, Op.PARAM_ADDRESS)) {
      return parameter(body.operand(symbol, 0));
    }
    return symbol != NONE && body.payload(symbol) instanceof Variable variable
        ? symbolOf(variable, code.module.names())
        : null;
  }

  @Override
  public @Nullable Symbol argument(int value) {
    return body.is(value, Op.PARAM) && !isByValue(value) ? parameter(value) : null;
  }

  @Override
  public void report(int value, Writes writes) {
    int first = variables.of(value);
    if (body.is(value, Op.PHI) && registers.known(first) == registers.known(first + 1)) {
      writes.rename(registers.known(first), first);
    } else if (body.is(value, Op.PHI)) {
      writes.write(registers.known(first), first);
    } else if (body.op(value).isTerminator()) {
      reportCopies(body.block(value), writes);
    } else {
      for (int i = first; i < variables.count() && variables.owner(i) == value; i++) {
        writes.write(registers.known(i), i);
      }
    }
  }

  private void reportCopies(int block, Writes writes) {
    for (int i = 0; i < edgeCopies.count(block); i += 2) {
      int inbox = registers.known(variables.inbox(edgeCopies.get(block, i)));
      if (inbox != register(edgeCopies.get(block, i + 1))) {
        writes.write(inbox, NOTHING);
      }
    }
  }

  private boolean isByValue(int parameter) {
    return body.declaration(parameter).byValue() != null;
  }

  /** Only a kernel's parameters stay in memory. */
  private @Nullable Symbol parameter(int parameter) {
    if (!body.function().isKernel() || code.symbols.of(parameter) != NONE) {
      return null;
    }
    Text name = new Text(64);
    new Streamer(name)
        .parameterName(code.module.names().of(body.function()), (int) body.immediate(parameter));
    return new Symbol(name.toString(), AddressSpace.PARAM);
  }
}
