package dev.heddle.opt.slots;

import dev.heddle.analysis.Addresses;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.util.LongIntMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells each slot what is loaded and stored in the slots that it is copied to or from. So a struct
 * that passes through temporaries is cut in the same places everywhere, and keeps its types.
 */
final class InheritedFields {
  /** How many times, in all, a field is tried against a copy. */
  private static final int BUDGET = 1 << 18;

  private final SlotUses uses;
  private final Body body;
  private final LongIntMap known = new LongIntMap();
  private final List<Slot> waitingSlots = new ArrayList<>();
  private final List<Slot.Field> waitingFields = new ArrayList<>();

  private InheritedFields(SlotUses uses) {
    this.uses = uses;
    body = uses.body();
  }

  static void propagate(SlotUses uses) {
    if (uses.body().mayContain(Op.MEMCPY) || uses.body().mayContain(Op.MEMMOVE)) {
      new InheritedFields(uses).propagate();
    }
  }

  private void propagate() {
    for (Slot slot : uses.slots()) {
      for (int i = 0; slot.hasAny(Slot.COPIED) && i < slot.users.size(); i++) {
        int user = slot.users.get(i);
        if (body.is(user, Op.LOAD) || body.is(user, Op.STORE)) {
          int offset = uses.offset(body.operand(user, 0));
          if (offset != SlotUses.UNKNOWN && uses.length(user) != SlotUses.UNKNOWN) {
            offer(slot, new Slot.Field(offset, Addresses.accessedType(body, user)));
          }
        }
      }
    }
    int spent = 0;
    for (int next = 0; next < waitingSlots.size() && spent < BUDGET; next++) {
      Slot slot = waitingSlots.get(next);
      for (int i = 0; i < slot.users.size(); i++) {
        int user = slot.users.get(i);
        if (body.is(user, Op.MEMCPY) || body.is(user, Op.MEMMOVE)) {
          passOn(waitingFields.get(next), user, uses.isIn(body.operand(user, 0), slot) ? 0 : 1);
        }
      }
      spent += slot.users.size();
    }
  }

  private void passOn(Slot.Field field, int copy, int side) {
    int here = uses.offset(body.operand(copy, side));
    int pointer = body.operand(copy, 1 - side);
    Slot other = uses.slotOf(pointer);
    if (other == null || !other.isTransparent() || here == SlotUses.UNKNOWN) {
      return;
    }
    if (field.offset() >= here && field.end() <= here + uses.length(copy)) {
      Slot.Field moved = new Slot.Field(field.offset() - here + uses.offset(pointer), field.type());
      if (offer(other, moved)) {
        other.inherited.add(moved);
      }
    }
  }

  /** The first field at an offset wins. */
  private boolean offer(Slot slot, Slot.Field field) {
    long key = LongIntMap.key(slot.root, field.offset());
    if (known.get(key) != 0) {
      return false;
    }
    known.put(key, 1);
    waitingSlots.add(slot);
    waitingFields.add(field);
    return true;
  }
}
