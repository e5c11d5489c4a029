package dev.heddle.opt.loop;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Aliases;
import dev.heddle.analysis.Effects;
import dev.heddle.ir.AliasTags;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.transform.ControlFlow;
import dev.heddle.transform.MemoryVariables;
import dev.heddle.transform.Promoter;
import dev.heddle.util.IntList;
import java.util.BitSet;
import java.util.Objects;

/**
 * Scalar promotion: holds a place in memory that each iteration stores to in a register, as in
 * {@code c[i] += x}. The loop must neither poll nor publish anything, so that no other thread can
 * tell.
 *
 * <pre>
 *   for (...)       =>   t = *c;
 *     *c += a[k];        for (...) t += a[k];
 *                        *c = t;
 * </pre>
 */
public final class KeepInRegisters {
  /** A loop with more accesses is left alone, since each store is compared with them all. */
  private static final int MOST_ACCESSES = 96;

  private final LoopNest nest;
  private final Body body;
  private final Aliases aliases;
  private final Promoter promoter;
  private final MemoryVariables variables;
  private final Builder builder;
  private final IntList accesses = new IntList();

  private KeepInRegisters(LoopNest nest) {
    this.nest = nest;
    body = nest.body();
    aliases = new Aliases(body);
    promoter = new Promoter(body);
    variables = new MemoryVariables(body);
    builder = new Builder(body);
  }

  public static boolean run(Body body) {
    LoopNest nest = body.mayContain(Op.STORE) ? LoopNest.establish(body) : null;
    if (nest == null) {
      return false;
    }
    KeepInRegisters pass = new KeepInRegisters(nest);
    BitSet aroundChanged = new BitSet();
    for (int loop : nest.innerFirst()) {
      if (aroundChanged.get(loop) || pass.keepIn(loop)) {
        aroundChanged.set(nest.loops().parent(loop));
      }
    }
    return pass.promoter.run();
  }

  private boolean keepIn(int loop) {
    IntList exiting = nest.exiting(loop);
    if (exiting.size() != 1 || !body.is(body.last(exiting.get(0)), Op.BRANCH) || !collect(loop)) {
      return false;
    }
    int lastSure = nest.lastSureBlock(loop);
    IntList stores = new IntList();
    for (int i = 0; i < accesses.size(); i++) {
      int store = accesses.get(i);
      if (body.is(store, Op.STORE)
          && !Addresses.accessedType(body, store).isAggregate()
          && nest.isInvariant(loop, body.operand(store, 0))
          && nest.loops().dominators().dominates(body.block(store), lastSure)
          && isFirstAtItsPlace(store, stores)
          && isPlaceApart(store)) {
        stores.add(store);
      }
    }
    if (!stores.isEmpty()) {
      int exit = ControlFlow.splitEdge(body, exiting.get(0), nest.exitFrom(loop, exiting.get(0)));
      for (int i = 0; i < stores.size(); i++) {
        moveOut(stores.get(i), nest.preheader(loop), exit);
      }
    }
    return !stores.isEmpty();
  }

  /** Lists what touches memory, and says whether the loop is of the kind that may be changed. */
  private boolean collect(int loop) {
    accesses.clear();
    for (int i = 0; i < nest.loops().blockCount(loop); i++) {
      int block = nest.loops().block(loop, i);
      for (int value = body.first(block); value != body.last(block); value = body.next(value)) {
        int effects = Effects.of(body, value);
        if ((effects & Effect.SYNCHRONISES) != 0 || accesses.size() > MOST_ACCESSES) {
          return false;
        }
        if ((effects & (Effect.READS | Effect.WRITES)) != 0) {
          accesses.add(value);
        }
      }
    }
    return true;
  }

  private boolean isFirstAtItsPlace(int store, IntList stores) {
    for (int i = 0; i < stores.size(); i++) {
      if (isSamePlace(stores.get(i), store)) {
        return false;
      }
    }
    return true;
  }

  /** Memory may change its type, so a store speaks only for the accesses of its own. */
  private boolean isPlaceApart(int store) {
    boolean apart = isApartFromOthers(store);
    for (int i = 0; apart && i < accesses.size(); i++) {
      int access = accesses.get(i);
      apart =
          !isSamePlace(access, store)
              || Objects.equals(AliasTags.typeOf(body, access), AliasTags.typeOf(body, store))
              || isApartFromOthers(access);
    }
    return apart;
  }

  private boolean isApartFromOthers(int access) {
    for (int i = 0; i < accesses.size(); i++) {
      int other = accesses.get(i);
      if (!isSamePlace(other, access)
          && (aliases.mayRead(other, access) || aliases.mayWrite(other, access))) {
        return false;
      }
    }
    return true;
  }

  private boolean isSamePlace(int access, int store) {
    return (body.is(access, Op.LOAD) || body.is(access, Op.STORE))
        && body.operand(access, 0) == body.operand(store, 0)
        && Addresses.accessedType(body, access) == Addresses.accessedType(body, store);
  }

  private void moveOut(int store, int preheader, int exit) {
    int pointer = body.operand(store, 0);
    Type type = Addresses.accessedType(body, store);
    long access = body.immediate(store);
    variables.forget(pointer);
    int slot = promoter.newSlot(type);
    builder.before(body.last(preheader));
    builder.store(slot, builder.load(type, pointer, access), access);
    builder.before(body.last(exit));
    builder.store(pointer, builder.load(type, slot, access), access);
    for (int i = 0; i < accesses.size(); i++) {
      if (accesses.get(i) != store && isSamePlace(accesses.get(i), store)) {
        body.setOperand(accesses.get(i), 0, slot);
      }
    }
    body.setOperand(store, 0, slot);
  }
}
