package dev.heddle.transform;

import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;
import java.util.List;

/**
 * Lets a pass copy regions without minding SSA form. Values that a region defines and other code
 * uses go through slots, so that any copy may define them, until {@link #restore} promotes those.
 */
public final class Spills {
  private static final long PLAIN = Access.aligned(1);

  private final Body body;
  private final Builder builder;
  private final Promoter promoter;
  private final IntTable slots;

  /** The markers whose values lie in another region. */
  private final IntList markers = new IntList(0);

  /** By block: the number of its region, from 1, or 0. */
  private final int[] owners;

  /** Spills what leaves the regions, which must not overlap. */
  public Spills(Body body, List<Region> regions) {
    this.body = body;
    builder = new Builder(body);
    promoter = new Promoter(body);
    slots = new IntTable(body.valueCount());
    owners = new int[body.blockCount()];
    for (int i = 0; i < regions.size(); i++) {
      for (int block : regions.get(i).blocks()) {
        owners[block] = i + 1;
      }
    }
    for (int block = 0; block < owners.length; block++) {
      for (int user = body.first(block); user != NONE; user = body.next(user)) {
        spillOperands(user, block);
      }
    }
    // A marker follows a value that code needs too, and forgets any other.
    for (int i = 0; i < markers.size(); i++) {
      body.setImmediate(markers.get(i), slots.get(body.debugValue(markers.get(i))));
    }
  }

  /** Whether it is a load or store that {@link #restore} will remove. */
  static boolean isSpill(Body body, int access) {
    int pointer = body.operand(access, 0);
    return body.is(pointer, Op.ALLOCA) && body.block(pointer) == NO_BLOCK;
  }

  /** Cleans the control flow, and brings back SSA form. */
  public void restore() {
    CleanControlFlow.run(body);
    promoter.run();
  }

  private void spillOperands(int user, int block) {
    if (body.is(user, Op.DEBUG_VALUE) && leaves(body.debugValue(user), block)) {
      markers.add(user);
    }
    boolean isPhi = body.is(user, Op.PHI);
    for (int i = 0, count = body.operandCount(user); i < count; i++) {
      int value = body.operand(user, i);
      int at = isPhi ? body.incomingBlock(user, i) : block;
      if (leaves(value, at)) {
        int slot = slotFor(value);
        builder.before(isPhi ? body.last(at) : user);
        body.setOperand(user, i, builder.load(body.type(value), slot, PLAIN));
      }
    }
  }

  private boolean leaves(int value, int block) {
    int home = body.block(value);
    return home != NO_BLOCK && owners[home] != 0 && owners[home] != owners[block];
  }

  private int slotFor(int value) {
    if (slots.get(value) == NONE) {
      slots.set(value, promoter.newSlot(body.type(value)));
      builder.after(value);
      builder.store(slots.get(value), value, PLAIN);
    }
    return slots.get(value);
  }
}
