package dev.heddle.transform;

import static dev.heddle.ir.Body.ENTRY;
import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Effects;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns stack slots into SSA values. Each slot's only users are plain loads and stores of one type
 * and lifetime markers. Possible phis are found from dominance frontiers, and only those that some
 * load depends on are made.
 */
public final class Promoter {
  /** Hears of each store and each new phi of a slot. */
  public interface Listener {
    void defined(int slot, int instruction);
  }

  private static final int NOT_PROMOTED = -1;

  /** A join with no more predecessors, or with no more phis, takes linear room. */
  private static final int FEW = 32;

  private final Body body;
  private final IntList slots = new IntList();
  private final List<Type> types = new ArrayList<>();

  /** By value: one more than its index in {@link #slots}. */
  private final IntTable indices;

  // A definition is a value, none for undefined, or the complement of a possible phi's number.
  // By possible phi: its slot's index, its block, and the phi once it is made.
  private final IntList phiSlots = new IntList();
  private final IntList phiBlocks = new IntList();
  private final IntList phis = new IntList();

  /** Triples of a possible phi, a predecessor and the definition that comes from there. */
  private final IntList entries = new IntList();

  private final IntList unfilled = new IntList();

  /** Pairs of a slot's index and the definition that it had before the walk changed that. */
  private final IntList undo = new IntList();

  /** Pairs of a marker that names a {@link #newSlot new slot}, and the definition there. */
  private final IntList markers = new IntList(0);

  // By slot: the block below which its phis lie, and whether it may have any.
  private int[] scopes = {};
  private boolean[] crossesBlocks = {};

  private int[] current = {};
  private Listener listener = (_, _) -> {};
  private int mostEntries = Integer.MAX_VALUE;

  public Promoter(Body body) {
    this.body = body;
    indices = new IntTable(body.valueCount());
  }

  public void tell(Listener newListener) {
    listener = newListener;
  }

  /** Leaves in memory the slots whose phis would give one wide join more entries than this. */
  public void limitPhis(int entriesAtJoin) {
    mostEntries = entriesAtJoin;
  }

  public void add(int slot, Type type) {
    slots.add(slot);
    types.add(type);
    indices.set(slot, slots.size());
  }

  /**
   * Makes a slot that exists only to be promoted. A marker that names it gets the slot's value,
   * unless that would take a phi which no load needs.
   */
  public int newSlot(Type type) {
    int slot = body.create(Op.ALLOCA, Type.PTR, 0);
    add(slot, type);
    return slot;
  }

  /** Promotes the slots, in a body whose blocks are all reachable. */
  public boolean run() {
    return !slots.isEmpty() && run(Cfg.of(body).dominators());
  }

  public boolean run(Dominators dominators) {
    current = new int[slots.size()];
    scopes = new int[slots.size()];
    crossesBlocks = new boolean[slots.size()];
    if (dominators.cfg().size() > 1) {
      findPossiblePhis(dominators);
    }
    rename(dominators);
    fillPhis();
    for (int i = 0; i < markers.size(); i += 2) {
      int definition = markers.get(i + 1);
      body.setImmediate(markers.get(i), definition >= 0 ? definition : phis.get(~definition));
    }
    boolean changed = false;
    for (int i = 0; i < slots.size(); i++) {
      if (indices.get(slots.get(i)) != 0) {
        body.remove(slots.get(i));
        changed = true;
      }
    }
    return changed;
  }

  /** The index of the promoted slot that an instruction accesses. */
  private int slotOf(int instruction) {
    return switch (body.op(instruction)) {
      case LOAD, STORE, LIFETIME_START, LIFETIME_END ->
          indices.get(body.operand(instruction, 0)) - 1;
      default -> NOT_PROMOTED;
    };
  }

  private void findPossiblePhis(Dominators dominators) {
    IntGroups definers = findDefiners(dominators);
    Frontiers frontiers = new Frontiers(dominators);
    IntList blocks = new IntList();
    int[] room = new int[body.blockCount()];
    for (int slot = 0; slot < slots.size(); slot++) {
      for (int i = 0; crossesBlocks[slot] && i < definers.count(slot); i++) {
        blocks.add(definers.get(slot, i));
      }
      frontiers.findJoins(blocks, scopes[slot], phiBlocks);
      if (!hasRoom(dominators.cfg(), phis.size(), room)) {
        phiBlocks.truncate(phis.size());
        leaveInMemory(slot);
      }
      while (phis.size() < phiBlocks.size()) {
        phiSlots.add(slot);
        phis.add(NONE);
      }
    }
  }

  /**
   * Whether the joins of the possible phis from an index on can each take one, which they then
   * have.
   *
   * @param room by wide join: one more than the phis that it can still take, once that is known
   */
  private boolean hasRoom(Cfg cfg, int first, int[] room) {
    for (int i = first; i < phiBlocks.size(); i++) {
      int join = phiBlocks.get(i);
      if (cfg.predecessorCount(join) > FEW && room[join] == 0) {
        room[join] = 1 + Math.max(FEW, mostEntries / cfg.predecessorCount(join));
        for (int phi = body.first(join);
            body.is(phi, Op.PHI) && room[join] > 1;
            phi = body.next(phi)) {
          room[join]--;
        }
      }
      if (room[join] == 1) {
        return false;
      }
    }
    for (int i = first; i < phiBlocks.size(); i++) {
      room[phiBlocks.get(i)] = Math.max(room[phiBlocks.get(i)] - 1, 0);
    }
    return true;
  }

  private void leaveInMemory(int index) {
    int slot = slots.get(index);
    indices.set(slot, 0);
    if (body.block(slot) == Body.NO_BLOCK) {
      body.setImmediate(slot, Access.slot(types.get(index).size(), types.get(index).alignment()));
      body.place(slot, ENTRY, body.first(ENTRY));
    }
  }

  /**
   * The blocks that define each slot. Also notes the slots that a block reads before that, and each
   * slot's scope: its first definer if that dominates all its loads, and else the entry.
   */
  private IntGroups findDefiners(Dominators dominators) {
    IntList pairs = new IntList();
    int[] lastDefiners = new int[slots.size()];
    for (int rank = 0; rank < dominators.cfg().size(); rank++) {
      int block = dominators.cfg().block(rank);
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        int slot = slotOf(value);
        if (slot == NOT_PROMOTED || lastDefiners[slot] == block + 1) {
          continue;
        }
        if (body.is(value, Op.LOAD)) {
          crossesBlocks[slot] = true;
          scopes[slot] = dominators.dominates(scopes[slot], block) ? scopes[slot] : ENTRY;
        } else if (!body.is(value, Op.LIFETIME_END)) {
          scopes[slot] = lastDefiners[slot] == 0 && !crossesBlocks[slot] ? block : scopes[slot];
          lastDefiners[slot] = block + 1;
          pairs.add(slot);
          pairs.add(block);
        }
      }
    }
    return new IntGroups(slots.size(), pairs);
  }

  private void rename(Dominators dominators) {
    IntList pairs = new IntList(phis.size() * 2);
    for (int phi = 0; phi < phis.size(); phi++) {
      pairs.add(phiBlocks.get(phi));
      pairs.add(phi);
    }
    IntGroups phisAt = new IntGroups(body.blockCount(), pairs);
    int[] lastPredecessors = new int[body.blockCount()];
    IntList marks = new IntList();
    for (int i = 0; i < dominators.cfg().size(); i++) {
      int block = dominators.blockInPreorder(i);
      while (marks.size() > dominators.depth(block)) {
        undoTo(marks.pop());
      }
      marks.add(undo.size());
      for (int k = 0; k < phisAt.count(block); k++) {
        define(phiSlots.get(phisAt.get(block, k)), ~phisAt.get(block, k));
      }
      renameIn(block, dominators);
      for (int k = body.successorCount(block) - 1; k >= 0; k--) {
        int successor = body.successor(block, k);
        if (lastPredecessors[successor] != block + 1) {
          lastPredecessors[successor] = block + 1;
          noteEntries(block, successor, phisAt);
        }
      }
    }
  }

  private void renameIn(int block, Dominators dominators) {
    boolean sure = true;
    for (int value = body.first(block); value != NONE; value = body.next(value)) {
      sure = sure && !Effects.mayStop(body, value);
      if (body.is(value, Op.DEBUG_VALUE)) {
        noteMarker(value, dominators);
      }
      int slot = slotOf(value);
      if (slot == NOT_PROMOTED) {
        continue;
      }
      if (body.is(value, Op.LOAD)) {
        int known = valueOf(current[slot], slot);
        boolean neverNull = sure && body.hasAll(value, Flag.NONZERO | Flag.DEFINED);
        if (neverNull && body.is(known, Op.PHI) && body.block(known) == block) {
          body.setFlags(known, body.flags(known) | Flag.NONZERO);
        }
        body.replace(value, known);
        continue;
      }
      if (body.is(value, Op.STORE)) {
        listener.defined(slots.get(slot), value);
      }
      if (!body.is(value, Op.LIFETIME_END)) {
        define(slot, body.is(value, Op.STORE) ? body.operand(value, 1) : NONE);
      }
      body.remove(value);
    }
  }

  /** Where no phis were sought, the current definition may not be that of every path. */
  private void noteMarker(int marker, Dominators dominators) {
    int named = body.debugValue(marker);
    int slot = indices.get(named) - 1;
    if (slot != NOT_PROMOTED && body.block(named) == Body.NO_BLOCK) {
      boolean sought =
          crossesBlocks[slot] && dominators.dominates(scopes[slot], body.block(marker));
      if (sought || dominators.cfg().size() == 1) {
        markers.add(marker);
        markers.add(current[slot]);
      }
    }
  }

  private void noteEntries(int block, int successor, IntGroups phisAt) {
    for (int i = 0; i < phisAt.count(successor); i++) {
      int phi = phisAt.get(successor, i);
      entries.add(phi);
      entries.add(block);
      entries.add(current[phiSlots.get(phi)]);
    }
  }

  private void define(int slot, int definition) {
    undo.add(current[slot]);
    undo.add(slot);
    current[slot] = definition;
  }

  private void undoTo(int mark) {
    while (undo.size() > mark) {
      int slot = undo.pop();
      current[slot] = undo.pop();
    }
  }

  private int valueOf(int definition, int slot) {
    if (definition >= 0) {
      return definition == NONE ? body.undef(types.get(slot)) : body.resolve(definition);
    }
    int number = ~definition;
    if (phis.get(number) == NONE) {
      int block = phiBlocks.get(number);
      int phi = body.create(Op.PHI, types.get(slot), 2);
      body.setPlace(phi, body.position(body.last(block)), null);
      body.place(phi, block, body.first(block));
      phis.set(number, phi);
      unfilled.add(number);
    }
    return phis.get(number);
  }

  private void fillPhis() {
    if (unfilled.isEmpty()) {
      return;
    }
    IntList pairs = new IntList(entries.size());
    for (int i = 0; i < entries.size(); i += 3) {
      pairs.add(entries.get(i));
      pairs.add(i);
    }
    IntGroups entriesOf = new IntGroups(phis.size(), pairs);
    while (!unfilled.isEmpty()) {
      int number = unfilled.pop();
      listener.defined(slots.get(phiSlots.get(number)), phis.get(number));
      for (int i = 0; i < entriesOf.count(number); i++) {
        int entry = entriesOf.get(number, i);
        int value = valueOf(entries.get(entry + 2), phiSlots.get(number));
        body.addEdge(phis.get(number), value, entries.get(entry + 1));
      }
    }
  }
}
