package dev.heddle.opt.slots;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Dominators;
import dev.heddle.ir.AliasTags;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.transform.MemoryVariables;

/**
 * Removes copies between slots that must stay in memory, as when an array is passed or returned by
 * value. A slot that is filled by a copy of another becomes that other, if no one can tell.
 */
final class MovedSlots {
  /** A smaller slot with known accesses goes to registers, where copies cost nothing. */
  private static final int LARGE = 256;

  /** A source's users are searched for each copy of it. */
  private static final int MOST_USERS = 1024;

  private final SlotUses uses;
  private final Body body;
  private final Dominators dominators;
  private final MemoryVariables variables;

  private MovedSlots(SlotUses uses, Dominators dominators) {
    this.uses = uses;
    this.dominators = dominators;
    body = uses.body();
    variables = new MemoryVariables(body);
  }

  static boolean merge(SlotUses uses, Dominators dominators) {
    MovedSlots pass = new MovedSlots(uses, dominators);
    boolean changed = false;
    for (Slot slot : uses.slots()) {
      int copy = pass.isPrivate(slot) && slot.hasAny(Slot.COPIED) ? pass.wholeFill(slot) : NONE;
      changed |= copy != NONE && pass.merge(slot, copy);
    }
    return changed;
  }

  private boolean isPrivate(Slot slot) {
    return uses.isStackSlot(slot) && !slot.hasAny(Slot.ESCAPES | Slot.FORKED);
  }

  private static boolean staysInMemory(Slot slot) {
    return slot.hasAny(Slot.INDEXED) || slot.size > LARGE;
  }

  /** The slot's first access, if that is a copy into all of it which dominates the rest. */
  private int wholeFill(Slot slot) {
    int fill = NONE;
    for (int i = 0; i < slot.users.size(); i++) {
      int user = slot.users.get(i);
      if (isAccess(user)) {
        fill = fill == NONE ? user : fill;
        if (!dominators.dominates(body.block(fill), body.block(user))) {
          return NONE;
        }
      }
    }
    return body.is(fill, Op.MEMCPY)
            && body.operand(fill, 0) == slot.root
            && uses.length(fill) == slot.size
        ? fill
        : NONE;
  }

  private boolean isAccess(int user) {
    return body.op(user).form() == Op.Form.MEMORY || body.is(user, Op.CALL);
  }

  private boolean merge(Slot slot, int copy) {
    Slot source = uses.slotOf(body.operand(copy, 1));
    if (source == null
        || source.root == slot.root
        || source.root != body.operand(copy, 1)
        || source.size < slot.size
        || source.users.size() > MOST_USERS
        || body.type(source.root) != body.type(slot.root)
        || !isPrivate(source)
        || !(staysInMemory(slot) || staysInMemory(source))
        || !(slot.writeCount == 1 ? isUnwrittenAfter(source, copy) : isUnusedAfter(source, copy))) {
      return false;
    }
    // The one that is no longer written will show what is written to the other.
    variables.forget(slot.writeCount == 1 ? slot.root : source.root);
    dropAliasTags(slot);
    uses.removeLifetimes(slot);
    uses.removeLifetimes(source);
    body.remove(copy);
    int alignment = Math.max(body.alignment(slot.root), body.alignment(source.root));
    int merged = new Builder(body).alloca(body.type(slot.root), source.size, alignment);
    body.replace(source.root, merged);
    body.replace(slot.root, merged);
    return true;
  }

  /** The input may have promised that the two slots are apart, which they no longer are. */
  private void dropAliasTags(Slot slot) {
    for (int i = 0; i < slot.users.size(); i++) {
      if (AliasTags.of(body, slot.users.get(i)) != null) {
        body.setPayload(slot.users.get(i), null);
      }
    }
  }

  /** From a write that the copy does not dominate, every path to the copy's readers passes it. */
  private boolean isUnwrittenAfter(Slot source, int copy) {
    for (int i = source.users.indexOf(copy) + 1; i < source.users.size(); i++) {
      int user = source.users.get(i);
      boolean writes =
          body.op(user).form() == Op.Form.MEMORY
              && !body.is(user, Op.LOAD)
              && uses.isIn(body.operand(user, 0), source);
      if (writes && dominators.dominates(body.block(copy), body.block(user))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Users are listed in reverse postorder, so only a cycle leads from the copy to an earlier one.
   */
  private boolean isUnusedAfter(Slot source, int copy) {
    for (int i = source.users.indexOf(copy) + 1; i < source.users.size(); i++) {
      if (isAccess(source.users.get(i))) {
        return false;
      }
    }
    return !dominators.cfg().mayRepeat(body.block(copy));
  }
}
