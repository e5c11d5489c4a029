package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;

/**
 * The one walk from a pointer back to its roots, through steps and merges. A subclass says what
 * fact a root has, as an int, and the facts flow forwards until they settle. A pointer in a loop so
 * keeps what holds at the loop's entry and is not undone inside it.
 *
 * <p>A pointer is traced when it is first asked about, and all traces together take linear time.
 * Phis must be complete. A pass may go on asking while it replaces values by equal ones.
 */
public abstract class PointerTrace {
  /** The fact of a pointer that nothing has reached yet. */
  protected static final int NOTHING = 0;

  /** Set in every entry of the table, since a fact may be 0. */
  private static final int TRACED = Integer.MIN_VALUE;

  /** Until checks have cost so many values' work, all are made; then ever fewer. */
  private static final long CHECKING_BUDGET = 1 << 18;

  protected final Body body;
  private IntTable facts;

  /** The pointers of the running trace, and then those whose users must hear of a change. */
  private final IntList work = new IntList();

  /** Triples of a source, its user, and where the source's next triple ends. */
  private final IntList edges = new IntList();

  /** By source: where its first triple ends. Only a trace through a merge needs this. */
  private final IntTable firstEdges;

  private long answers;

  protected PointerTrace(Body body) {
    this.body = body;
    facts = new IntTable(body.valueCount());
    firstEdges = new IntTable(body.valueCount());
  }

  /** The fact of a root; or what a step or merge adds to those of its sources. Not negative. */
  protected abstract int own(int pointer);

  /** The one pointer that a step is made from; none for a merge or a root. */
  protected int source(int pointer) {
    return PointerUse.isStep(body, pointer) ? body.operand(pointer, 0) : NONE;
  }

  /** A pointer's fact once a source's has reached it. It may change only a few times. */
  protected int join(int pointer, int fact, int incoming) {
    return fact | incoming;
  }

  /** Whether a change of the body has made a fact meaningless, so that it must be found again. */
  protected boolean isOutdated(int fact) {
    return false;
  }

  /** Whether a kept fact is still true, though a fresh trace may know more. */
  protected boolean covers(int kept, int fresh) {
    return (kept | fresh) == kept;
  }

  protected final int factOf(int pointer) {
    if (!isTraced(pointer)) {
      int source = source(pointer);
      // Most pointers are one step from one that was asked about before.
      if (source != NONE && isTraced(source)) {
        facts.set(pointer, own(pointer) | TRACED);
        pass(source, pointer);
      } else {
        trace(pointer);
      }
    } else if (isTimeToCheck()) {
      IntTable kept = facts;
      facts = new IntTable(0);
      trace(pointer);
      int fresh = get(pointer);
      facts = kept;
      require(covers(get(pointer), fresh));
    }
    return get(pointer);
  }

  /** Whether to compare a kept answer with a fresh one, which may take a walk of the whole body. */
  protected final boolean isTimeToCheck() {
    return body.isChecked()
        && (++answers * body.valueCount() < CHECKING_BUDGET || Long.bitCount(answers) == 1);
  }

  protected final void require(boolean current) {
    if (!current) {
      throw new IllegalStateException(
          "what is known of the pointers of " + body.function() + " is stale");
    }
  }

  private void trace(int start) {
    boolean merges = false;
    open(start);
    for (int next = 0; next < work.size(); next++) {
      int pointer = work.get(next);
      if (PointerUse.isMerge(body, pointer)) {
        merges = true;
        for (int i = body.is(pointer, Op.SELECT) ? 1 : 0; i < body.operandCount(pointer); i++) {
          connect(body.operand(pointer, i), pointer);
        }
      } else {
        connect(source(pointer), pointer);
      }
    }
    // One sweep from the root settles a chain of steps.
    for (int end = edges.size(); end > 0; end -= 3) {
      pass(edges.get(end - 3), edges.get(end - 2));
    }
    if (merges) {
      settle();
    }
    work.clear();
    edges.clear();
  }

  private void settle() {
    for (int end = edges.size(); end > 0; end -= 3) {
      edges.set(end - 1, firstEdges.get(edges.get(end - 3)));
      firstEdges.set(edges.get(end - 3), end);
    }
    while (!work.isEmpty()) {
      int pointer = work.pop();
      for (int end = firstEdges.get(pointer); end != 0; end = edges.get(end - 1)) {
        if (pass(pointer, edges.get(end - 2))) {
          work.add(edges.get(end - 2));
        }
      }
    }
    for (int end = edges.size(); end > 0; end -= 3) {
      firstEdges.set(edges.get(end - 3), 0);
    }
  }

  private void open(int pointer) {
    facts.set(pointer, own(pointer) | TRACED);
    work.add(pointer);
  }

  private void connect(int source, int user) {
    if (source != NONE) {
      if (!isTraced(source)) {
        open(source);
      }
      edges.add(source);
      edges.add(user);
      edges.add(0);
    }
  }

  /** Returns whether the user's fact changed. */
  private boolean pass(int source, int user) {
    int before = get(user);
    int after = get(source) == NOTHING ? before : join(user, before, get(source));
    facts.set(user, after | TRACED);
    return after != before;
  }

  private boolean isTraced(int pointer) {
    return facts.get(pointer) != 0 && !isOutdated(get(pointer));
  }

  private int get(int pointer) {
    return facts.get(pointer) & ~TRACED;
  }
}
