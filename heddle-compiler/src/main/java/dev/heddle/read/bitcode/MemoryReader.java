package dev.heddle.read.bitcode;

import dev.heddle.frontend.BodyBuilder;
import dev.heddle.frontend.ValueBuilder;
import dev.heddle.ir.Access;
import dev.heddle.ir.AtomicOp;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Ordering;
import dev.heddle.target.Scope;

/** Reads the instructions that allocate, access or order memory. */
final class MemoryReader {
  private static final Ordering[] ORDERINGS = Ordering.values();

  // The last field of an alloca: five low bits of alignment, three flags, and three high bits.
  private static final int LOW_ALIGNMENT = 31;
  private static final int HIGH_ALIGNMENT_SHIFT = 3;
  private static final int HIGH_ALIGNMENT = 7 << 5;

  private final ModuleIndex index;
  private final OperandCursor operands;
  private final BodyBuilder builder;

  MemoryReader(ModuleIndex index, OperandCursor operands, BodyBuilder builder) {
    this.index = index;
    this.operands = operands;
    this.builder = builder;
  }

  int alloca() {
    Type type = operands.type();
    Type countType = operands.type();
    int count =
        operands.value(Damage.index(operands.number(), Integer.MAX_VALUE, "value"), countType);
    long packed = operands.number();
    long alignment = (packed & LOW_ALIGNMENT) | (packed >> HIGH_ALIGNMENT_SHIFT & HIGH_ALIGNMENT);
    Type pointer = index.types.pointer(operands.optional());
    return builder.allocate(pointer, type, count, Opcodes.alignment(alignment, 0));
  }

  int load(boolean atomic) {
    int pointer = operands.typed();
    Type type = operands.type();
    return builder.load(type, pointer, access(type, atomic));
  }

  int store(boolean atomic) {
    int pointerId = operands.id();
    Type pointerType = operands.typeIfAhead(pointerId);
    int value = operands.typed();
    int pointer = operands.value(pointerId, pointerType);
    return builder.store(pointer, value, access(builder.body().type(value), atomic));
  }

  /** An atomicrmw. The older record never states its value's type. */
  int atomicUpdate(boolean statesType) {
    int pointer = operands.typed();
    int value = statesType ? operands.typed() : operands.untyped();
    AtomicOp[] operations = AtomicOp.values();
    long operation = operands.number();
    if (operation < 0 || operation >= operations.length) {
      throw Damage.unknown("atomic operation", operation, index.producer);
    }
    long access = ordering(Access.withOperation(volatility(), operations[(int) operation]));
    return builder.atomicUpdate(pointer, value, aligned(access, builder.body().type(value)));
  }

  int compareExchange() {
    int pointer = operands.typed();
    int expected = operands.typed();
    Type type = builder.body().type(expected);
    int value = operands.of(type);
    long access = Access.withFailureOrdering(ordering(volatility()), nextOrdering());
    access |= operands.optional() != 0 ? Access.WEAK : 0;
    return builder.compareExchange(pointer, expected, value, aligned(access, type));
  }

  int fence() {
    return builder.instruction(Op.FENCE, Type.VOID, 0, ordering(0), null);
  }

  private long access(Type type, boolean atomic) {
    long access = aligned(0, type) | volatility();
    return atomic ? ordering(access) : access;
  }

  private long aligned(long access, Type type) {
    return Access.withAlignment(access, Opcodes.alignment(operands.optional(), type.alignment()));
  }

  private long volatility() {
    return operands.number() != 0 ? Access.VOLATILE : 0;
  }

  private long ordering(long access) {
    return Access.withOrdering(access, nextOrdering(), nextScope());
  }

  private Ordering nextOrdering() {
    return ORDERINGS[Damage.index(operands.number(), ORDERINGS.length, "ordering")];
  }

  private Scope nextScope() {
    long id = operands.number();
    if (id == 0 || id == 1) {
      return id == 0 ? Scope.THREAD : Scope.SYSTEM;
    }
    return ValueBuilder.scope(
        index.syncScopes.get(Damage.index(id, index.syncScopes.size(), "syncscope")));
  }
}
