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
import dev.heddle.util.IntList;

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
  private final IntList unread = new IntList(WINDOW);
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
    if (isOverwritten(store) && !variables.mayLieAt(body.operand(store, 0))) {
      body.remove(store);
      changed = true;
    } else if (unread.size() == WINDOW) {
      unread.set(evictions++ % WINDOW, store);
    } else {
      unread.add(store);
    }
  }

  private boolean isOverwritten(int store) {
    int base = Addresses.base(body, body.operand(store, 0));
    for (int i = 0; i < unread.size(); i++) {
      int later = unread.get(i);
      if (Addresses.base(body, body.operand(later, 0)) == base
          && start(later) <= start(store)
          && end(later) >= end(store)) {
        return true;
      }
    }
    return false;
  }

  /** Where the thread may end, others see all that it has stored so far. */
  private void forgetThoseReadBy(int reader) {
    boolean mayStop = Effects.mayStop(body, reader);
    int kept = 0;
    for (int i = 0; i < unread.size(); i++) {
      int store = unread.get(i);
      if (!aliases.mayReadPlace(reader, store)
          && (!mayStop || aliases.origins().isPrivate(body.operand(store, 0)))) {
        unread.set(kept++, store);
      }
    }
    unread.truncate(kept);
  }

  private long start(int store) {
    return Addresses.offset(body, body.operand(store, 0));
  }

  private long end(int store) {
    return start(store) + Addresses.accessedBytes(body, store);
  }
}
