package dev.heddle.opt.slots;

import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * Memory whose every use is known: a stack slot or a by-value parameter. A select or phi of
 * pointers into those, a fork, is described in the same way.
 */
final class Slot {
  /** Its address is used in a way that nothing here understands. */
  static final int ESCAPES = 1;

  /** Some access has a place or length that only run time tells, or is made by a callee. */
  static final int INDEXED = 1 << 1;

  /** A select or phi takes its address. */
  static final int FORKED = 1 << 2;

  /** Its address is cast to another space. */
  static final int CAST = 1 << 3;

  static final int READ = 1 << 4;

  /** A copy or memset reads or writes it. */
  static final int COPIED = 1 << 5;

  /** An access as large as the slot is indexed at run time, though only 0 can be meant. */
  static final int INDEXED_WHOLE = 1 << 6;

  /** The alloca, parameter, select or phi. */
  final int root;

  final int size;

  /**
   * Accesses, calls, lifetime markers and derived pointers, in reverse postorder. Some may be gone.
   */
  final IntList users = new IntList(4);

  /** What the slots that it is copied to or from load and store, at this slot's offsets. */
  final List<Field> inherited = new ArrayList<>(0);

  int facts;
  int writeCount;
  int lastWrite;

  /** A scalar or vector at an offset. */
  record Field(int offset, Type type) {
    int end() {
      return offset + (int) type.storeSize();
    }
  }

  Slot(int root, int size) {
    this.root = root;
    this.size = size;
  }

  boolean hasAny(int wanted) {
    return (facts & wanted) != 0;
  }

  /** Whether the bytes of each access are known. */
  boolean isTransparent() {
    return !hasAny(ESCAPES | INDEXED | FORKED);
  }
}
