package dev.heddle.builder;

import dev.heddle.ir.Access;
import dev.heddle.ir.Type;

/**
 * A piece of memory with a type: a variable, an element of an array or a field of a struct. Loads
 * and stores take one, and so know their type and alignment. It is valid wherever its address is.
 */
public final class Ref {
  final Type type;
  final int alignment;
  private final Value address;
  private final boolean isVolatile;

  Ref(Type type, Value address, int alignment, boolean isVolatile) {
    this.type = type;
    this.address = address;
    this.alignment = alignment;
    this.isVolatile = isVolatile;
  }

  /** Returns the memory that a pointer points to, which has its type's natural alignment. */
  public static Ref of(DataType type, Value pointer) {
    if (!pointer.type.isPointer()) {
      throw new BuildException("an address must be a pointer, not " + pointer.type);
    }
    return new Ref(type.sized(), pointer, type.alignment(), false);
  }

  /** Returns the type of what it holds. */
  public DataType type() {
    return new DataType(type);
  }

  /** Returns a pointer to it. */
  public Value address() {
    return address;
  }

  /** Returns the same memory, with the promise that its address is a multiple of a power of two. */
  public Ref aligned(int bytes) {
    return new Ref(type, address, Param.checkedAlignment(bytes), isVolatile);
  }

  /** Returns the same memory, whose accesses are never removed, merged or reordered. */
  public Ref asVolatile() {
    return new Ref(type, address, alignment, true);
  }

  /** Returns a description for messages. */
  @Override
  public String toString() {
    return "memory of type " + type;
  }

  /** Memory whose distance from this is a multiple of {@code step}. */
  Ref part(Type partType, Value partAddress, long step) {
    return new Ref(partType, partAddress, Access.alignmentAt(alignment, step), isVolatile);
  }

  long volatility() {
    return isVolatile ? Access.VOLATILE : 0;
  }

  long access() {
    return Access.aligned(alignment) | volatility();
  }

  long access(MemoryOrder order, MemoryScope scope) {
    return Access.withOrdering(access(), order.ir, scope.ir);
  }
}
