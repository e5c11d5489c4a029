package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;
import org.jspecify.annotations.Nullable;

/** Traces pointers to the object that they point into, and finds what happens to those objects. */
public final class Origins {
  /** How many phis and selects one trace may pass. */
  private static final int MERGE_BUDGET = 24;

  private static final int STEP_BUDGET = 256;
  private static final int ESCAPES = 1;
  private static final int WRITTEN = 2;

  private final Body body;
  private final IntTable origins;
  private final IntList path = new IntList();
  private final IntList merges = new IntList();
  private @Nullable IntTable fates;
  private int valuesSeen;

  public Origins(Body body) {
    this.body = body;
    origins = new IntTable(body.valueCount());
  }

  /**
   * The value that a pointer was derived from by arithmetic, casts and merges: a slot, symbol,
   * parameter, load or call, say. It is a phi or select if there may be several.
   */
  public int of(int pointer) {
    int value = pointer;
    path.clear();
    while (known(value) == NONE && isDerived(value)) {
      path.add(value);
      value = body.operand(value, 0);
    }
    int origin = known(value);
    if (origin == NONE) {
      origin = isMerge(value) ? commonOrigin(value) : value;
      origins.set(value, origin);
    }
    for (int i = 0; i < path.size(); i++) {
      origins.set(path.get(i), origin);
    }
    return origin;
  }

  /** An origin that has been replaced says nothing: what stands for it may be derived in turn. */
  private int known(int pointer) {
    int origin = origins.get(pointer);
    return body.is(origin, Op.FORWARD) ? NONE : origin;
  }

  /** Whether a pointer that {@link #of} does not trace to this origin may point into it. */
  public boolean escapes(int origin) {
    return (fates().get(origin) & ESCAPES) != 0;
  }

  /** Whether an origin may be another name for the given one. The fates know no later merge. */
  public boolean mayHide(int other, int origin) {
    return escapes(origin) || (other >= valuesSeen && isMerge(other));
  }

  /** Whether this function writes through a pointer that {@link #of} traces to the origin. */
  public boolean isWritten(int origin) {
    return (fates().get(origin) & WRITTEN) != 0;
  }

  /** Whether it is written, or escapes to where it may be. */
  public boolean mayBeWritten(int origin) {
    return fates().get(origin) != 0;
  }

  private int commonOrigin(int merge) {
    int found = NONE;
    merges.clear();
    merges.add(merge);
    for (int next = 0; next < merges.size(); next++) {
      int current = merges.get(next);
      if (merges.size() + body.operandCount(current) > MERGE_BUDGET) {
        return merge;
      }
      for (int i = body.is(current, Op.SELECT) ? 1 : 0; i < body.operandCount(current); i++) {
        int source = stripped(body.operand(current, i));
        if (isMerge(source)) {
          if (merges.indexOf(source) < 0) {
            merges.add(source);
          }
        } else if (isDerived(source) || (found != NONE && found != source)) {
          return merge;
        } else {
          found = source;
        }
      }
    }
    return found == NONE ? merge : found;
  }

  private int stripped(int pointer) {
    int value = pointer;
    for (int i = 0; i < STEP_BUDGET && isDerived(value); i++) {
      value = body.operand(value, 0);
    }
    return value;
  }

  private IntTable fates() {
    if (fates == null) {
      valuesSeen = body.valueCount();
      fates = new IntTable(valuesSeen);
      for (int block = 0; block < body.blockCount(); block++) {
        for (int user = body.first(block); user != NONE; user = body.next(user)) {
          noteFates(user, fates);
        }
      }
    }
    return fates;
  }

  private void noteFates(int user, IntTable table) {
    for (int i = body.operandCount(user) - 1; i >= 0; i--) {
      int operand = body.operand(user, i);
      if (body.type(operand).isPointer()) {
        int origin = of(operand);
        table.set(origin, table.get(origin) | fate(user, i, origin));
      }
    }
  }

  private int fate(int user, int index, int origin) {
    return switch (body.op(user)) {
      case LOAD, PTR_ADD, SPACE_CAST, ICMP, LIFETIME_START, LIFETIME_END -> 0;
      case STORE, ATOMIC_RMW, CMPXCHG, MEMSET -> index == 0 ? WRITTEN : ESCAPES;
      case MEMCPY, MEMMOVE -> index == 0 ? WRITTEN : 0;
      case PHI, SELECT -> of(user) == origin ? 0 : ESCAPES;
      default -> ESCAPES;
    };
  }

  private boolean isDerived(int value) {
    return body.is(value, Op.PTR_ADD) || body.is(value, Op.SPACE_CAST);
  }

  private boolean isMerge(int value) {
    return body.is(value, Op.PHI) || body.is(value, Op.SELECT);
  }
}
