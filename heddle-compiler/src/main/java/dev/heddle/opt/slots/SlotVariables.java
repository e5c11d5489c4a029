package dev.heddle.opt.slots;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.DebugBinding;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.IntTable;
import java.util.ArrayList;
import java.util.List;

/** Lets a debugger follow the source variable of a stack slot once the slot is gone. */
final class SlotVariables {
  /** The bytes at an offset of the slot that a marker declared. */
  private record Share(int declaration, int offset) {}

  private final Body body;
  private final Builder builder;
  private final List<Share> shares = new ArrayList<>();

  /** By slot: one more than its index in {@link #shares}. */
  private final IntTable indices = new IntTable(0);

  /** By block: what follows its phis. */
  private final IntTable afterPhis = new IntTable(0);

  SlotVariables(Body body) {
    this.body = body;
    builder = new Builder(body);
    for (int value = body.mayContain(Op.DEBUG_VALUE) ? body.valueCount() - 1 : NONE;
        value != NONE;
        value--) {
      if (body.is(value, Op.DEBUG_VALUE)
          && body.payload(value, DebugBinding.class).isAddress()
          && body.is(body.debugValue(value), Op.ALLOCA)) {
        add(body.debugValue(value), new Share(value, 0));
      }
    }
  }

  /** Says that a new slot takes over the bytes at an offset of another. */
  void split(int whole, int offset, int piece) {
    if (indices.get(whole) != 0) {
      Share share = shares.get(indices.get(whole) - 1);
      add(piece, new Share(share.declaration, share.offset + offset));
    }
  }

  /** Notes a store or phi that gives a promoted slot a value. */
  void define(int slot, int instruction) {
    if (indices.get(slot) == 0) {
      return;
    }
    if (body.is(instruction, Op.STORE)) {
      mark(slot, 0, body.operand(instruction, 1), instruction);
      return;
    }
    int block = body.block(instruction);
    if (afterPhis.get(block) == NONE) {
      afterPhis.set(block, body.firstAfterPhis(block));
    }
    mark(slot, 0, instruction, afterPhis.get(block));
  }

  /** Notes the writes of a slot that nothing reads, before they are removed. */
  void keepWrites(Slot slot, SlotUses uses) {
    if (indices.get(slot.root) == 0 || slot.hasAny(Slot.INDEXED | Slot.COPIED)) {
      return;
    }
    for (int i = 0; i < slot.users.size(); i++) {
      int user = slot.users.get(i);
      if (body.is(user, Op.STORE)) {
        mark(slot.root, uses.offset(body.operand(user, 0)), body.operand(user, 1), user);
      }
    }
  }

  private void add(int slot, Share share) {
    shares.add(share);
    indices.set(slot, shares.size());
  }

  private void mark(int slot, int offset, int value, int following) {
    Share share = shares.get(indices.get(slot) - 1);
    DebugBinding declared = body.payload(share.declaration, DebugBinding.class);
    DebugBinding binding = declared.part((long) share.offset + offset, body.type(value));
    if (binding != null) {
      builder.before(following);
      builder.setPlace(builder.position(), body.location(share.declaration));
      builder.instruction(Op.DEBUG_VALUE, Type.VOID, 0, value, binding);
    }
  }
}
