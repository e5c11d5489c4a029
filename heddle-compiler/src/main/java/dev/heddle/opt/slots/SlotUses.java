package dev.heddle.opt.slots;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.PointerUse;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds, in one walk, which slot each pointer is in, at what offset, and what is done with it. */
final class SlotUses {
  static final int UNKNOWN = Integer.MIN_VALUE;

  private static final int LARGEST_SLOT = 1 << 28;

  /** The widest access that can be cut up as an integer. */
  private static final int WIDEST_ACCESS = Limits.INTEGER_BITS / 8;

  private final Body body;
  private final List<Slot> slots = new ArrayList<>();

  // By pointer: one more than the index of its slot, and its offset there.
  private final IntTable indices;
  private final IntTable offsets;

  SlotUses(Cfg cfg) {
    body = cfg.body();
    indices = new IntTable(body.valueCount());
    offsets = new IntTable(body.valueCount());
    for (int i = 0; i < body.parameterCount(); i++) {
      Type copied = body.function().signature().parameter(i).byValue();
      if (copied != null) {
        addSlot(body.parameter(i), copied.size());
      }
    }
    IntList phis = new IntList();
    for (int rank = 0; rank < cfg.size(); rank++) {
      for (int value = body.first(cfg.block(rank)); value != NONE; value = body.next(value)) {
        note(value);
        if (body.is(value, Op.PHI) && body.type(value).isPointer()) {
          phis.add(value);
        }
      }
    }
    // Now the operands that come round a loop are known too.
    for (int i = 0; i < phis.size(); i++) {
      noteOperands(phis.get(i));
    }
  }

  Body body() {
    return body;
  }

  List<Slot> slots() {
    return slots;
  }

  @Nullable Slot slotOf(int pointer) {
    int index = indices.get(pointer);
    return index == 0 ? null : slots.get(index - 1);
  }

  boolean isIn(int pointer, Slot slot) {
    int index = indices.get(pointer);
    return index != 0 && slots.get(index - 1).root == slot.root;
  }

  /** The offset of a pointer in its slot, or {@link #UNKNOWN}. */
  int offset(int pointer) {
    return offsets.get(pointer);
  }

  boolean isStackSlot(Slot slot) {
    return body.is(slot.root, Op.ALLOCA);
  }

  /** The bytes that an access touches, or {@link #UNKNOWN}. */
  int length(int access) {
    if (body.is(access, Op.LOAD) || body.is(access, Op.STORE)) {
      Type type = Addresses.accessedType(body, access);
      boolean simple = !type.isAggregate() && type.storeSize() <= WIDEST_ACCESS;
      return simple ? (int) type.storeSize() : UNKNOWN;
    }
    int length = body.operand(access, 2);
    return isSmallConstant(length) && body.signed(length) >= 0
        ? (int) body.signed(length)
        : UNKNOWN;
  }

  void removeLifetimes(Slot slot) {
    for (int i = 0; i < slot.users.size(); i++) {
      int user = slot.users.get(i);
      if (body.is(user, Op.LIFETIME_START) || body.is(user, Op.LIFETIME_END)) {
        body.remove(user);
      }
    }
  }

  /** Records an instruction, and returns it. A pass calls this for the ones that it adds. */
  int note(int instruction) {
    if (body.is(instruction, Op.ALLOCA)) {
      addSlot(instruction, Access.slotSize(body.immediate(instruction)));
    } else {
      noteOperands(instruction);
    }
    return instruction;
  }

  private void noteOperands(int user) {
    for (int i = 0, count = body.operandCount(user); i < count; i++) {
      Slot slot = slotOf(body.operand(user, i));
      if (slot != null) {
        slot.facts |= factsOfUse(slot, user, i);
      }
    }
  }

  private void addSlot(int root, long size) {
    Slot slot = new Slot(root, (int) Math.min(size, LARGEST_SLOT));
    slot.facts = size > LARGEST_SLOT ? Slot.ESCAPES : 0;
    slots.add(slot);
    indices.set(root, slots.size());
  }

  private int factsOfUse(Slot slot, int user, int index) {
    int use = PointerUse.of(body, user, index);
    if (use == PointerUse.MERGES) {
      if (indices.get(user) == 0) {
        addSlot(user, LARGEST_SLOT);
      }
      return Slot.FORKED;
    }
    if ((use & (PointerUse.ESCAPES | PointerUse.COMPARES | PointerUse.PINS)) != 0) {
      return Slot.ESCAPES;
    }
    slot.users.add(user);
    return switch (use) {
      case PointerUse.STEPS -> derive(user);
      case PointerUse.READS ->
          Slot.READ | (body.is(user, Op.CALL) ? Slot.INDEXED : access(slot, user, index));
      case PointerUse.WRITES -> {
        slot.writeCount++;
        slot.lastWrite = user;
        yield access(slot, user, index);
      }
      default -> 0;
    };
  }

  /** An access wholly outside its slot cannot run, as happens in the last copy of a loop. */
  private int access(Slot slot, int user, int index) {
    int offset = offset(body.operand(user, index));
    int length = length(user);
    boolean inside = offset >= 0 && offset + length <= slot.size;
    boolean outside = offset >= slot.size || offset + length <= 0;
    boolean placed = offset != UNKNOWN && length != UNKNOWN && (inside || outside);
    boolean typed = body.is(user, Op.LOAD) || body.is(user, Op.STORE);
    int whole = offset == UNKNOWN && length == slot.size ? Slot.INDEXED_WHOLE : 0;
    return (placed ? 0 : Slot.INDEXED | whole) | (typed ? 0 : Slot.COPIED);
  }

  private int derive(int pointer) {
    int base = body.operand(pointer, 0);
    int offset = offset(base);
    if (body.is(pointer, Op.PTR_ADD) && offset != UNKNOWN) {
      int step = body.operand(pointer, 1);
      boolean known = isSmallConstant(step) && Math.abs(offset) <= LARGEST_SLOT;
      offset = known ? offset + (int) body.signed(step) : UNKNOWN;
    }
    indices.set(pointer, indices.get(base));
    offsets.set(pointer, offset);
    return body.is(pointer, Op.SPACE_CAST) ? Slot.CAST : 0;
  }

  private boolean isSmallConstant(int value) {
    return body.isConstant(value)
        && body.signed(value) <= LARGEST_SLOT
        && body.signed(value) >= -LARGEST_SLOT;
  }
}
