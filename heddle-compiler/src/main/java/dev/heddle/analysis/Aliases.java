package dev.heddle.analysis;

import static dev.heddle.analysis.Addresses.accessedBytes;

import dev.heddle.ir.AliasTags;
import dev.heddle.ir.AliasTags.Scopes;
import dev.heddle.ir.AliasTags.TypeTag;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;

/**
 * Says whether an instruction may touch the memory of a load or store. An instruction that orders
 * memory touches all that another thread can write, so no pass moves an access across it.
 */
public final class Aliases {
  /** The size of an access that may reach anywhere in its object. */
  private static final long ANY_SIZE = -1;

  private final Body body;
  private final Origins origins;
  private final boolean straight;

  public Aliases(Body body) {
    this(body, false);
  }

  private Aliases(Body body, boolean straight) {
    this.straight = straight;
    this.body = body;
    origins = new Origins(body);
  }

  /** For questions about one run through one block, in which even a scope that repeats holds. */
  public static Aliases withinBlocks(Body body) {
    return new Aliases(body, true);
  }

  public Origins origins() {
    return origins;
  }

  /** Whether the instruction may change what a load reads, or what a store wrote. */
  public boolean mayWrite(int instruction, int access) {
    return !readsConstantMemory(access)
        && mayWrite(instruction, body.operand(access, 0), accessedBytes(body, access))
        && !areScopedApart(instruction, access)
        && !areTypedApart(instruction, access);
  }

  /** Whether the instruction may change a range of memory. */
  public boolean mayWrite(int instruction, int pointer, long size) {
    return mayTouch(instruction, Effect.WRITES, pointer, size);
  }

  /** Whether the instruction may see what a store writes, or let another thread see it. */
  public boolean mayRead(int instruction, int access) {
    return mayReadPlace(instruction, access) && !areTypedApart(instruction, access);
  }

  /** As {@link #mayRead}, but for any store to that place, whose memory may change its type. */
  public boolean mayReadPlace(int instruction, int access) {
    return mayTouch(instruction, Effect.READS, body.operand(access, 0), accessedBytes(body, access))
        && !areScopedApart(instruction, access);
  }

  /** Whether it is a load of memory that nothing writes while the kernel runs. */
  public boolean readsConstantMemory(int access) {
    if (!body.is(access, Op.LOAD)) {
      return false;
    }
    int pointer = body.operand(access, 0);
    int origin = origins.of(pointer);
    AddressSpace space = body.type(pointer).space();
    // An inlined by-value parameter was invariant during its call, but its slot is filled anew.
    boolean mayBeSlot =
        body.is(origin, Op.ALLOCA)
            || (PointerUse.isMerge(body, origin) && space != AddressSpace.GLOBAL);
    return (body.hasAll(access, Flag.INVARIANT) && !mayBeSlot)
        || space.isReadOnly()
        || (body.is(origin, Op.GLOBAL) && origins.isUnwritten(origin));
  }

  /** Whether the input promises that two accesses, one of them a store, do not overlap. */
  private boolean areScopedApart(int a, int b) {
    AliasTags first = AliasTags.of(body, a);
    AliasTags second = AliasTags.of(body, b);
    if (first == null || second == null) {
      return false;
    }
    for (Scopes mine : first.scopes()) {
      for (Scopes other : second.scopes()) {
        if ((mine.excludes(other) || other.excludes(mine))
            && (straight || !mine.domain().repeats())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether no value can pass between two accesses, by their types. */
  private boolean areTypedApart(int a, int b) {
    TypeTag first = AliasTags.typeOf(body, a);
    TypeTag second = AliasTags.typeOf(body, b);
    return first != null
        && second != null
        && first.excludes(second)
        && !mayBePunned(origins.of(body.operand(a, 0)), origins.of(body.operand(b, 0)));
  }

  /** GPU code often reads one buffer as several types, so types count only between buffers. */
  private boolean mayBePunned(int origin, int other) {
    return origin == other
        || PointerUse.isMerge(body, origin)
        || PointerUse.isMerge(body, other)
        || (body.is(origin, Op.GLOBAL) && body.is(other, Op.GLOBAL));
  }

  /** Whether two ranges of memory may share a byte, within one iteration of any loop. */
  private boolean mayOverlap(int a, long aSize, int b, long bSize) {
    if (!body.type(a).space().overlaps(body.type(b).space())) {
      return false;
    }
    if (Addresses.base(body, a) == Addresses.base(body, b)) {
      long gap = Addresses.offset(body, b) - Addresses.offset(body, a);
      return aSize == ANY_SIZE || bSize == ANY_SIZE || (gap < aSize && -gap < bSize);
    }
    int aOrigin = origins.of(a);
    int bOrigin = origins.of(b);
    return aOrigin == bOrigin
        || (spaceOf(aOrigin, a).overlaps(spaceOf(bOrigin, b))
            && !isApartFrom(aOrigin, bOrigin)
            && !isApartFrom(bOrigin, aOrigin));
  }

  private boolean mayTouch(int instruction, int how, int pointer, long size) {
    int effects = Effects.of(body, instruction);
    if ((effects & Effect.ORDERS) != 0 && !origins.isPrivate(pointer)) {
      return true;
    }
    // An atomic or volatile access keeps its order with all others to its memory.
    boolean keepsOrder = (effects & Effect.VOLATILE) != 0 && (effects & Effect.READS) != 0;
    if ((effects & how) == 0 && !keepsOrder) {
      return false;
    }
    if ((effects & Effect.OPERAND_MEMORY) == 0) {
      // A call can read private memory through an argument, but writing would be an escape.
      return !origins.isPrivate(pointer)
          || (how == Effect.READS && anyOperandOverlaps(instruction, pointer, size));
    }
    return switch (body.op(instruction)) {
      case LOAD, STORE, ATOMIC_RMW, CMPXCHG ->
          mayOverlap(body.operand(instruction, 0), accessedBytes(body, instruction), pointer, size);
      case MEMCPY, MEMMOVE, MEMSET -> {
        int length = body.operand(instruction, 2);
        long touched =
            body.isConstant(length) ? Math.max(body.immediate(length), ANY_SIZE) : ANY_SIZE;
        yield mayOverlap(
            body.operand(instruction, how == Effect.READS ? 1 : 0), touched, pointer, size);
      }
      default -> anyOperandOverlaps(instruction, pointer, size);
    };
  }

  private boolean anyOperandOverlaps(int instruction, int pointer, long size) {
    for (int i = body.is(instruction, Op.CALL) ? 1 : 0; i < body.operandCount(instruction); i++) {
      int operand = body.operand(instruction, i);
      boolean hidesPointers = !body.type(operand).isScalar() && !origins.isPrivate(pointer);
      if (hidesPointers
          || (body.type(operand).isPointer() && mayOverlap(operand, ANY_SIZE, pointer, size))) {
        return true;
      }
    }
    return false;
  }

  /** Whether an origin is an object that no pointer from another origin can reach. */
  public boolean isApartFrom(int origin, int other) {
    boolean otherIsGiven = body.is(other, Op.PARAM) || body.is(other, Op.GLOBAL);
    boolean restricted =
        body.is(origin, Op.PARAM) && body.declaration(origin).hasAny(Parameter.NO_ALIAS);
    if (origins.isOnStack(origin) || restricted) {
      return otherIsGiven || body.is(other, Op.ALLOCA) || !origins.escapes(origin);
    }
    // All dynamic shared arrays, which are declarations, start at one address.
    return body.payload(origin) instanceof Variable first
        && body.payload(other) instanceof Variable second
        && !(first.isDeclaration() && second.isDeclaration());
  }

  private AddressSpace spaceOf(int origin, int pointer) {
    if (body.payload(origin) instanceof Variable variable) {
      return variable.space();
    }
    AddressSpace stated = body.type(origin).space();
    return stated == AddressSpace.GENERIC ? body.type(pointer).space() : stated;
  }
}
