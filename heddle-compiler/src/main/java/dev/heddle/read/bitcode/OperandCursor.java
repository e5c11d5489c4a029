package dev.heddle.read.bitcode;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.BodyBuilder;
import dev.heddle.frontend.DebugOperand;
import dev.heddle.frontend.Types;
import dev.heddle.ir.Body;
import dev.heddle.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the operands of one function's instruction records. It also numbers the function's
 * values: its parameters, its constants and its instructions follow the values of the module.
 */
final class OperandCursor {
  private final TypeTable types;
  private final ConstantTable constants;
  private final BodyBuilder builder;
  private final Body body;
  private final BitcodeRecord record;
  private final int firstLocal;

  /** More than the values or blocks that the function's bits could define. */
  private final long mostLocals;

  private int nextId;
  private int furthestAhead = -1;
  private int at;

  OperandCursor(BitcodeModule module, BodyBuilder builder, BitcodeRecord record, long bits) {
    types = module.index.types;
    constants = module.constants;
    this.builder = builder;
    this.record = record;
    body = builder.body();
    firstLocal = module.index.values.size();
    nextId = firstLocal;
    mostLocals = Math.min(bits + body.parameterCount(), 1 << 30);
    for (int i = 0; i < body.parameterCount(); i++) {
      define(body.parameter(i));
    }
    constants.setLocals(new ValueRecords(), nextId);
  }

  void addConstants(ValueRecords records) {
    constants.setLocals(records, nextId);
    nextId += records.size();
  }

  /** Gives a value the next id. */
  void define(int value) {
    if (!builder.define(nextId++ - firstLocal, value)) {
      throw Damage.of("a value is used with another type than its own, " + body.type(value));
    }
  }

  /** Moves to the start of a new record. */
  void rewind() {
    at = 0;
  }

  int remaining() {
    return record.size() - at;
  }

  long number() {
    return record.get(at++);
  }

  /** A number that may be left out, and is then 0. */
  long optional() {
    return record.optional(at++);
  }

  Type type() {
    return types.get(number());
  }

  int label() {
    return Damage.index(number(), mostLocals, "block");
  }

  /** An id that is relative to the instruction's own. Metadata's ids come like this too. */
  int id() {
    return Damage.index(nextId - (int) number(), Integer.MAX_VALUE, "value");
  }

  /** A phi's id, which is relative and signed. */
  int signedId() {
    return Damage.index(nextId - record.signed(at++), Integer.MAX_VALUE, "value");
  }

  /** The type that follows an id if its value is not defined yet, else null. */
  @Nullable Type typeIfAhead(int id) {
    return id >= nextId ? type() : null;
  }

  /** An operand that comes with its type where that is not known. */
  int typed() {
    int id = id();
    return value(id, typeIfAhead(id));
  }

  /** An operand whose type only a typed pointer could tell, which is not kept. */
  int untyped() {
    int id = id();
    if (id >= nextId) {
      throw new CompileError(
          "this older atomicrmw stands before its operand's definition; convert the file with llvm-dis");
    }
    return value(id, null);
  }

  /** An operand whose type is known. */
  int of(Type type) {
    return value(id(), type);
  }

  /** The value with an id. The type may be null if the value is defined. */
  int value(int id, @Nullable Type type) {
    int value = constants.has(id) ? builder.constant(constants.get(id)) : local(id, type);
    if (type != null && !body.type(value).matches(type)) {
      throw Types.mismatch("an operand", body.type(value), type);
    }
    return value;
  }

  /** What a debug record describes, by its id or -1. */
  DebugOperand debugOperand(long id) {
    if (id < 0) {
      return DebugOperand.NOTHING;
    }
    return constants.has(id)
        ? new DebugOperand(-1, constants.get(id))
        : new DebugOperand(slot(id), null);
  }

  /** Refuses a value that was used and never defined. */
  void checkAllDefined() {
    if (furthestAhead >= nextId) {
      throw Damage.of("value " + furthestAhead + " is used and never defined");
    }
  }

  private int local(int id, @Nullable Type type) {
    int slot = slot(id);
    int value = builder.valueIn(slot);
    if (value != NONE) {
      return value;
    }
    if (type == null || id < nextId) {
      throw Damage.of("there is no value " + id);
    }
    furthestAhead = Math.max(furthestAhead, id);
    return builder.promise(slot, type);
  }

  private int slot(long id) {
    return Damage.index(id - firstLocal, mostLocals, "local value");
  }
}
