package dev.heddle.lower.atomic;

import dev.heddle.analysis.Uses;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.IntList;
import org.jspecify.annotations.Nullable;

/** Finds the pointers into memory that no other thread can write: the stack and constants. */
final class PrivatePointers {
  private final Body body;
  private boolean @Nullable [] mayBeShared;

  PrivatePointers(Body body) {
    this.body = body;
  }

  boolean isPrivate(int pointer) {
    AddressSpace space = body.type(pointer).space();
    if (space != AddressSpace.GENERIC) {
      return space == AddressSpace.LOCAL || isReadOnly(space);
    }
    if (!isDerived(pointer)) {
      return isPrivateRoot(pointer);
    }
    if (mayBeShared == null) {
      mayBeShared = findShared();
    }
    return pointer < mayBeShared.length && !mayBeShared[pointer];
  }

  static boolean isReadOnly(AddressSpace space) {
    return space == AddressSpace.CONSTANT || space == AddressSpace.PARAM;
  }

  private boolean isPrivateRoot(int pointer) {
    return switch (body.op(pointer)) {
      case ALLOCA, DYNAMIC_ALLOCA -> true;
      case PARAM -> body.declaration(pointer).byValue() != null;
      default -> false;
    };
  }

  private boolean isDerived(int value) {
    return switch (body.op(value)) {
      case PTR_ADD, SPACE_CAST, PHI, SELECT, FREEZE -> body.type(value) == Type.PTR;
      default -> false;
    };
  }

  /** Null points nowhere, but an offset from it can be any address. */
  private boolean isSharedRoot(int value) {
    if (isDerived(value)) {
      return body.is(value, Op.PTR_ADD) && body.isConstant(body.operand(value, 0));
    }
    boolean pointsNowhere = body.is(value, Op.UNDEF) || body.isConstant(value, 0);
    return body.type(value).isPointer() && !pointsNowhere && !isPrivate(value);
  }

  /** Spreads from each pointer that may be shared to those that are computed from it. */
  private boolean[] findShared() {
    boolean[] shared = new boolean[body.valueCount()];
    Uses uses = new Uses(body);
    IntList work = new IntList();
    for (int value = 1; value < shared.length; value++) {
      if (isSharedRoot(value)) {
        shared[value] = true;
        work.add(value);
      }
    }
    while (!work.isEmpty()) {
      int pointer = work.pop();
      for (int i = 0; i < uses.count(pointer); i++) {
        int user = uses.user(pointer, i);
        if (!shared[user] && isDerived(user)) {
          shared[user] = true;
          work.add(user);
        }
      }
    }
    return shared;
  }
}
