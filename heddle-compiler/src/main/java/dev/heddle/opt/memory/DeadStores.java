package dev.heddle.opt.memory;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Aliases;
import dev.heddle.analysis.Effects;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Op;
import dev.heddle.transform.MemoryVariables;
import java.util.ArrayList;
import java.util.List;

/**
 * Dead store elimination (DSE): removes a store that a later store in its block overwrites before
 * anything can read it. A debugger may read the memory of a source variable at any time.
 *
 * <pre>
 *   store p, 1   =>   store p, 2
 *   store p, 2
 * </pre>
 */
public final class DeadStores {
  /** How many later stores are remembered at once. */
  private static final int WINDOW = 24;

  private static final int OBSERVES = Effect.READS | Effect.ORDERS;

  private final Body body;
  private final Aliases aliases;
  private final MemoryVariables variables;

  /** A later store that nothing has read, and the bytes that it writes from its base on. */
  private record Unread(int store, int base, long start, long end) {
    boolean covers(Unread earlier) {
      return base == earlier.base && start <= earlier.start && end >= earlier.end;
    }
  }

  private final List<Unread> unread = new ArrayList<>(WINDOW);
  private int evictions;
  private boolean changed;

  private DeadStores(Body body) {
    this.body = body;
    aliases = Aliases.withinBlocks(body);
    variables = new MemoryVariables(body);
  }

  public static boolean run(Body body) {
    if (!body.mayContain(Op.STORE)) {
      return false;
    }
    DeadStores pass = new DeadStores(body);
    for (int block = 0; block < body.blockCount(); block++) {
      pass.visitBackwards(block);
    }
    return pass.changed;
  }

  private void visitBackwards(int block) {
    unread.clear();
    for (int value = body.last(block); value != NONE; value = body.previous(value)) {
      if (body.is(value, Op.STORE) && Access.isPlain(body.immediate(value))) {
        visitStore(value);
      } else if (!unread.isEmpty()
          && ((Effects.of(body, value) & OBSERVES) != 0 || Effects.mayStop(body, value))) {
        forgetThoseReadBy(value);
      }
    }
  }

  private void visitStore(int store) {
    int pointer = body.operand(store, 0);
    long start = Addresses.offset(body, pointer);
    long end = start + Addresses.accessedBytes(body, store);
    var written = new Unread(store, Addresses.base(body, pointer), start, end);
    if (isOverwritten(written) && !variables.mayLieAt(pointer)) {
      body.remove(store);
      changed = true;
    } else if (unread.size() == WINDOW) {
      unread.set(evictions++ % WINDOW, written);
    } else {
      unread.add(written);
    }
  }

  private boolean isOverwritten(Unread written) {
    for (int i = 0; i < unread.size(); i++) {
      if (unread.get(i).covers(written)) {
        return true;
      }
    }
    return false;
  }

  /** Where the thread may end, others see all that it has stored so far. */
  private void forgetThoseReadBy(int reader) {
    boolean mayStop = Effects.mayStop(body, reader);
    unread.removeIf(later ->
        aliases.mayReadPlace(reader, later.store)
            || (mayStop && !aliases.origins().isPrivate(body.operand(later.store, 0))));
  }
}
