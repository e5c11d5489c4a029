package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Variable;
import dev.heddle.util.IntTable;
import org.jspecify.annotations.Nullable;

/**
 * Underlying objects and escape analysis: traces pointers to the object that they point into, and
 * finds what the function does with each object.
 */
public final class Origins extends PointerTrace {
  /** By origin, the {@link PointerUse}s of all pointers from it. */
  private @Nullable IntTable uses;

  public Origins(Body body) {
    super(body);
  }

  /**
   * The value that a pointer was derived from by arithmetic, casts and merges: a slot, symbol,
   * parameter, load or call, say. It is a phi or select if there may be several.
   */
  public int of(int pointer) {
    int origin = factOf(pointer);
    return origin == NOTHING ? pointer : origin;
  }

  /**
   * Whether a pointer from a slot or parameter has one of the given {@link PointerUse}s. It escapes
   * where it merges with another origin's, since {@link #of} does not trace the result to it.
   */
  public boolean hasAnyUse(int origin, int wanted) {
    if (uses == null) {
      uses = findUses();
    } else if (isTimeToCheck()) {
      int kept = uses.get(origin);
      int fresh = new Origins(body).findUses().get(origin);
      require((kept & PointerUse.ESCAPES) != 0 || (fresh & wanted & ~kept) == 0);
    }
    return (uses.get(origin) & wanted) != 0;
  }

  /** Whether a pointer that {@link #of} does not trace to this origin may point into it. */
  public boolean escapes(int origin) {
    return hasAnyUse(origin, PointerUse.ESCAPES);
  }

  /**
   * Whether an origin is a constant variable, or a parameter that nothing writes through. Another
   * pointer may still write what a parameter points to, unless that is a copy or {@code noalias}.
   */
  public boolean isUnwritten(int origin) {
    if (body.payload(origin) instanceof Variable variable) {
      return variable.isConstant() || variable.space().isReadOnly();
    }
    return body.is(origin, Op.PARAM)
        && (body.declaration(origin).hasAny(Parameter.READ_ONLY | Parameter.GRID_CONSTANT)
            || !hasAnyUse(origin, PointerUse.WRITES | PointerUse.ESCAPES));
  }

  /** Whether an origin's memory ends with the function. */
  public boolean isOnStack(int origin) {
    return body.is(origin, Op.ALLOCA)
        || (body.is(origin, Op.PARAM) && body.declaration(origin).byValue() != null);
  }

  /** Whether only instructions with an operand from the same origin reach a pointer's memory. */
  public boolean isPrivate(int pointer) {
    int origin = of(pointer);
    return isOnStack(origin) && !escapes(origin);
  }

  @Override
  protected int own(int pointer) {
    return PointerUse.isStep(body, pointer) || PointerUse.isMerge(body, pointer)
        ? NOTHING
        : pointer;
  }

  @Override
  protected int join(int pointer, int origin, int incoming) {
    boolean differ = origin != NOTHING && origin != incoming;
    return differ && PointerUse.isMerge(body, pointer) ? pointer : incoming;
  }

  /** What now stands for a replaced origin may be derived in turn, as a select's arm is. */
  @Override
  protected boolean isOutdated(int origin) {
    return body.is(origin, Op.FORWARD);
  }

  @Override
  protected boolean covers(int kept, int fresh) {
    return kept == fresh || PointerUse.isMerge(body, kept);
  }

  private IntTable findUses() {
    IntTable found = new IntTable(body.valueCount());
    for (int block = 0; block < body.blockCount(); block++) {
      for (int user = body.first(block); user != NONE; user = body.next(user)) {
        for (int i = body.operandCount(user) - 1; i >= 0; i--) {
          int operand = body.operand(user, i);
          int origin = body.type(operand).isPointer() ? of(operand) : NONE;
          if (body.is(origin, Op.ALLOCA) || body.is(origin, Op.PARAM)) {
            found.set(origin, found.get(origin) | use(user, i, origin));
          }
        }
      }
    }
    return found;
  }

  private int use(int user, int index, int origin) {
    int use = PointerUse.of(body, user, index);
    if (use == PointerUse.MERGES && of(user) != origin) {
      return PointerUse.ESCAPES;
    }
    return use == PointerUse.ESCAPES && recurses(user, index - 1, origin) ? PointerUse.READS : use;
  }

  /** Passing a parameter on to itself, in recursion, adds nothing to what is done with it. */
  private boolean recurses(int user, int argument, int origin) {
    return body.is(user, Op.CALL)
        && body.is(origin, Op.PARAM)
        && body.immediate(origin) == argument
        && body.function().equals(PointerUse.receiver(body, user, argument))
        && !body.function().linkage().isInterposable();
  }
}
