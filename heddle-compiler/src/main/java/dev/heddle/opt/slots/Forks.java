package dev.heddle.opt.slots;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.transform.ControlFlow;
import java.util.Arrays;
import java.util.Objects;

/**
 * Turns an access through a select or phi of pointers into a choice between accesses, where that
 * lets a slot leave memory. C++'s {@code std::max}, which returns a reference, is the usual source.
 */
final class Forks {
  private static final int MOST_ENTRIES = 8;

  /** Each new branch moves the rest of its block, so a round makes only so many. */
  private static final int MOST_BRANCHES = 64;

  private final SlotUses uses;
  private final Body body;
  private final Builder builder;
  private int branches;

  private Forks(SlotUses uses) {
    this.uses = uses;
    body = uses.body();
    builder = new Builder(body);
  }

  static boolean resolve(SlotUses uses) {
    Forks forks = new Forks(uses);
    boolean changed = false;
    for (Slot fork : uses.slots()) {
      if (forks.isWorthResolving(fork)) {
        forks.resolve(fork);
        changed = true;
      }
    }
    return changed;
  }

  private boolean isWorthResolving(Slot fork) {
    int root = fork.root;
    if (!(body.is(root, Op.SELECT) || body.is(root, Op.PHI))
        || !fork.isTransparent()
        || fork.hasAny(Slot.CAST)
        || !accessesOneFork(fork)
        || body.operandCount(root) > MOST_ENTRIES
        || branches > MOST_BRANCHES) {
      return false;
    }
    for (int i = 0; i < body.operandCount(root); i++) {
      int pointer = body.operand(root, i);
      if (isPromising(pointer) && (body.is(root, Op.SELECT) || isStackAddress(pointer))) {
        return true;
      }
    }
    return false;
  }

  private boolean accessesOneFork(Slot fork) {
    for (int i = 0; i < fork.users.size(); i++) {
      int user = fork.users.get(i);
      boolean isCopy = body.is(user, Op.MEMCPY) || body.is(user, Op.MEMMOVE);
      if (isCopy && isInFork(body.operand(user, 0)) && isInFork(body.operand(user, 1))) {
        return false;
      }
    }
    return true;
  }

  private boolean isInFork(int pointer) {
    Slot slot = uses.slotOf(pointer);
    return slot != null && !uses.isStackSlot(slot) && !body.is(slot.root, Op.PARAM);
  }

  /** Whether only forks keep the slot that it points into in memory. */
  private boolean isPromising(int pointer) {
    Slot slot = uses.slotOf(pointer);
    return slot != null
        && !slot.hasAny(Slot.ESCAPES | Slot.INDEXED)
        && !body.is(slot.root, Op.PARAM)
        && uses.offset(pointer) != SlotUses.UNKNOWN;
  }

  private boolean isStackAddress(int pointer) {
    Slot slot = uses.slotOf(pointer);
    return slot != null
        && uses.isStackSlot(slot)
        && body.type(slot.root) == body.type(pointer)
        && uses.offset(pointer) != SlotUses.UNKNOWN;
  }

  private void resolve(Slot fork) {
    if (body.is(fork.root, Op.PHI)) {
      turnIntoSelects(fork.root);
      return;
    }
    for (int i = fork.users.size() - 1; i >= 0; i--) {
      int user = fork.users.get(i);
      if (body.op(user).form() == Op.Form.MEMORY) {
        chooseAccess(user, uses.isIn(body.operand(user, 0), fork) ? 0 : 1, fork.root);
      } else {
        body.remove(user);
      }
    }
    body.remove(fork.root);
  }

  /** A slot's address can be made anywhere, so the phi need only say which one was meant. */
  private void turnIntoSelects(int phi) {
    int block = body.block(phi);
    int count = body.operandCount(phi);
    builder.before(body.firstAfterPhis(block));
    int result = NONE;
    for (int i = 0; i < count && result == NONE; i++) {
      result = isStackAddress(body.operand(phi, i)) ? NONE : phiOfOthers(phi);
    }
    for (int i = 0; i < count; i++) {
      int pointer = body.operand(phi, i);
      if (isStackAddress(pointer)) {
        int root = Objects.requireNonNull(uses.slotOf(pointer)).root;
        int address = builder.pointerAt(root, uses.offset(pointer));
        result = result == NONE ? address : builder.select(cameBy(phi, i), address, result);
      }
    }
    body.replace(phi, result);
  }

  private int phiOfOthers(int phi) {
    int others = builder.phi(body.block(phi), body.type(phi), body.operandCount(phi));
    for (int i = 0; i < body.operandCount(phi); i++) {
      int pointer = body.operand(phi, i);
      pointer = isStackAddress(pointer) ? body.undef(body.type(phi)) : pointer;
      body.addEdge(others, pointer, body.incomingBlock(phi, i));
    }
    return others;
  }

  private int cameBy(int phi, int entry) {
    int flag = builder.phi(body.block(phi), Type.I1, body.operandCount(phi));
    for (int i = 0; i < body.operandCount(phi); i++) {
      body.addEdge(flag, body.bool(i == entry), body.incomingBlock(phi, i));
    }
    return flag;
  }

  private void chooseAccess(int access, int side, int select) {
    int offset = uses.offset(body.operand(access, side));
    builder.before(access);
    // Storing an old value back must keep all the bits of its bytes, which an i1 does not.
    boolean typed =
        body.is(access, Op.LOAD)
            || (body.is(access, Op.STORE) && Addresses.accessedType(body, access).bits() % 8 == 0);
    if (!typed || !isInside(select, 1, offset, access) || !isInside(select, 2, offset, access)) {
      branchAround(access, side, select, offset);
      return;
    }
    int condition = body.operand(select, 0);
    int first = builder.pointerAt(body.operand(select, 1), offset);
    int second = builder.pointerAt(body.operand(select, 2), offset);
    Type type = Addresses.accessedType(body, access);
    long plain = Access.aligned(1);
    int old = builder.load(type, first, plain);
    if (body.is(access, Op.LOAD)) {
      body.replace(access, builder.select(condition, old, builder.load(type, second, plain)));
      return;
    }
    int value = body.operand(access, 1);
    builder.store(first, builder.select(condition, value, old), plain);
    builder.store(
        second, builder.select(condition, builder.load(type, second, plain), value), plain);
    body.remove(access);
  }

  /** Whether the access would be harmless through one of a select's pointers. */
  private boolean isInside(int select, int index, int offset, int access) {
    int pointer = body.operand(select, index);
    Slot slot = uses.slotOf(pointer);
    if (slot == null || !uses.isStackSlot(slot) || !isPromising(pointer)) {
      return false;
    }
    int start = uses.offset(pointer) + offset;
    return start >= 0 && start + uses.length(access) <= slot.size;
  }

  private void branchAround(int access, int side, int select, int offset) {
    branches++;
    int block = body.block(access);
    int join = ControlFlow.splitBefore(body, access);
    int[] arms = {body.newBlock(), body.newBlock()};
    builder.atEnd(block);
    builder.branch(body.operand(select, 0), arms[0], arms[1]);
    int phi = body.is(access, Op.LOAD) ? builder.phi(join, body.type(access), 2) : NONE;
    for (int arm = 0; arm < 2; arm++) {
      builder.atEnd(arms[arm]);
      int[] operands = new int[body.operandCount(access)];
      Arrays.setAll(operands, i -> body.operand(access, i));
      operands[side] = builder.pointerAt(body.operand(select, 1 + arm), offset);
      int copy =
          builder.instruction(
              body.op(access), body.type(access), 0, body.immediate(access), null, operands);
      builder.jump(join);
      if (phi != NONE) {
        body.addEdge(phi, copy, arms[arm]);
      }
    }
    if (phi == NONE) {
      body.remove(access);
    } else {
      body.replace(access, phi);
    }
  }
}
