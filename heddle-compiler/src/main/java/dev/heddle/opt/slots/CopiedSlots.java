package dev.heddle.opt.slots;

import dev.heddle.analysis.Addresses;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;

/**
 * Replaces a slot that is only a copy of a constant, or of an unwritten parameter, by that. Copies
 * of a slot that is only filled with one byte become fills.
 */
final class CopiedSlots {
  private CopiedSlots() {}

  static boolean replace(SlotUses uses) {
    boolean changed = false;
    for (Slot slot : uses.slots()) {
      changed |= isWrittenOnceBy(Op.MEMCPY, uses, slot) && replace(uses, slot);
      changed |= isWrittenOnceBy(Op.MEMSET, uses, slot) && fillCopies(uses, slot);
    }
    return changed;
  }

  private static boolean isWrittenOnceBy(Op op, SlotUses uses, Slot slot) {
    Body body = uses.body();
    return slot.writeCount == 1
        && body.is(slot.lastWrite, op)
        && uses.isStackSlot(slot)
        && body.type(slot.root) == Type.PTR
        && !slot.hasAny(Slot.ESCAPES | Slot.FORKED | Slot.CAST)
        && body.operand(slot.lastWrite, 0) == slot.root
        && uses.length(slot.lastWrite) == slot.size;
  }

  private static boolean replace(SlotUses uses, Slot slot) {
    Body body = uses.body();
    int source = Addresses.base(body, body.operand(slot.lastWrite, 1));
    long offset = Addresses.offset(body, body.operand(slot.lastWrite, 1));
    int alignment = unchangingAlignment(uses, source);
    // The slot may be read on paths that skip the copy, and such a read must not fault.
    if (alignment == 0
        || Access.alignmentAt(alignment, offset) < body.alignment(slot.root)
        || !Addresses.isInside(body, body.operand(slot.lastWrite, 1), slot.size)) {
      return false;
    }
    uses.removeLifetimes(slot);
    body.remove(slot.lastWrite);
    Builder builder = new Builder(body);
    builder.before(slot.root);
    int generic =
        body.type(source) == Type.PTR ? source : builder.cast(Op.SPACE_CAST, source, Type.PTR);
    body.replace(slot.root, builder.pointerAt(generic, offset));
    return true;
  }

  private static boolean fillCopies(SlotUses uses, Slot slot) {
    Body body = uses.body();
    int filler = body.operand(slot.lastWrite, 1);
    boolean changed = false;
    for (int i = 0; i < slot.users.size() && body.isConstant(filler); i++) {
      int copy = slot.users.get(i);
      if (body.is(copy, Op.MEMCPY) && !Access.isVolatile(body.immediate(copy))) {
        body.setOp(copy, Op.MEMSET);
        body.setOperand(copy, 1, filler);
        body.setImmediate(copy, Access.aligned(body.alignment(copy)));
        changed = true;
      }
    }
    return changed;
  }

  /** The alignment of a variable or parameter that nothing writes; 0 for any other pointer. */
  private static int unchangingAlignment(SlotUses uses, int root) {
    Body body = uses.body();
    if (body.payload(root) instanceof Variable variable) {
      boolean fixed = variable.isConstant() || variable.space() == AddressSpace.CONSTANT;
      return fixed && body.is(root, Op.GLOBAL) ? variable.alignment() : 0;
    }
    Slot slot = uses.slotOf(root);
    if (slot == null || !body.is(root, Op.PARAM)) {
      return 0;
    }
    Parameter parameter = body.declaration(root);
    boolean unwritten = slot.writeCount == 0 && !slot.hasAny(Slot.ESCAPES | Slot.FORKED);
    return unwritten || parameter.hasAny(Parameter.READ_ONLY | Parameter.GRID_CONSTANT)
        ? Math.max(parameter.alignment(), 1)
        : 0;
  }
}
