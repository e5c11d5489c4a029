package dev.heddle.opt.slots;

import static dev.heddle.ir.Body.ENTRY;
import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.opt.Costs;
import dev.heddle.transform.Promoter;
import org.jspecify.annotations.Nullable;

/**
 * Scalar replacement of aggregates (SROA) and mem2reg: moves stack slots into registers: it cuts
 * each slot whose accesses are all known into scalars, and promotes those to SSA values. All blocks
 * must be reachable.
 *
 * <pre>
 *   s = alloca 8                 =>   ret y
 *   store s, x; store s + 4, y
 *   ret load s + 4
 * </pre>
 */
public final class SplitSlots {
  /** A round is linear. Another follows where one slot held another's address, or was a copy. */
  private static final int ROUNDS = 10;

  private final Body body;
  private final SlotUses uses;
  private final Promoter promoter;
  private final SlotVariables variables;
  private boolean changed;
  private boolean uncovered;

  private SplitSlots(Cfg cfg) {
    body = cfg.body();
    uses = new SlotUses(cfg);
    promoter = new Promoter(body);
    variables = new SlotVariables(body);
    promoter.tell(variables::define);
    promoter.limitPhis(Costs.PHI_ENTRIES_AT_JOIN);
  }

  public static boolean run(Body body) {
    boolean changed = false;
    for (int round = 0; round < ROUNDS && hasSlots(body); round++) {
      Dominators dominators = Cfg.of(body).dominators();
      SplitSlots pass = new SplitSlots(dominators.cfg());
      pass.runRound(dominators);
      changed |= pass.changed;
      if (!pass.uncovered) {
        break;
      }
    }
    return changed;
  }

  /** Whether any stack slot is left. */
  public static boolean hasSlots(Body body) {
    int value = body.mayContain(Op.ALLOCA) ? body.first(ENTRY) : NONE;
    while (value != NONE && !body.is(value, Op.ALLOCA)) {
      value = body.next(value);
    }
    return value != NONE;
  }

  /** Whether some slot is a scalar that is only loaded and stored, as front ends make variables. */
  public static boolean hasPlainVariable(Body body) {
    if (!hasSlots(body)) {
      return false;
    }
    SplitSlots pass = new SplitSlots(Cfg.of(body));
    for (Slot slot : pass.uses.slots()) {
      if (pass.uses.isStackSlot(slot) && slot.isTransparent() && pass.onlyType(slot) != null) {
        return true;
      }
    }
    return false;
  }

  private void runRound(Dominators dominators) {
    if (dropOnlyIndices()
        || CopiedSlots.replace(uses)
        || MovedSlots.merge(uses, dominators)
        || Forks.resolve(uses)) {
      changed = true;
      uncovered = true;
      return;
    }
    InheritedFields.propagate(uses);
    for (Slot slot : uses.slots()) {
      if (uses.isStackSlot(slot) && !slot.hasAny(Slot.ESCAPES | Slot.FORKED)) {
        boolean holdsAddress = holdsAddress(slot);
        if (dissolve(slot)) {
          uncovered |= holdsAddress;
        }
      }
    }
    changed |= promoter.run(dominators);
  }

  /** The only index of an array with one element is 0. */
  private boolean dropOnlyIndices() {
    boolean dropped = false;
    for (Slot slot : uses.slots()) {
      for (int i = 0; slot.hasAny(Slot.INDEXED_WHOLE) && i < slot.users.size(); i++) {
        int user = slot.users.get(i);
        if ((body.is(user, Op.LOAD) || body.is(user, Op.STORE))
            && uses.isStackSlot(slot)
            && uses.length(user) == slot.size
            && body.type(body.operand(user, 0)) == body.type(slot.root)) {
          dropped |= body.operand(user, 0) != slot.root;
          body.setOperand(user, 0, slot.root);
        }
      }
    }
    return dropped;
  }

  private boolean dissolve(Slot slot) {
    if (!slot.hasAny(Slot.READ)) {
      variables.keepWrites(slot, uses);
      remove(slot);
      return true;
    }
    if (!slot.isTransparent()) {
      return false;
    }
    Type type = onlyType(slot);
    if (type != null) {
      promoter.add(slot.root, type);
      return true;
    }
    Pieces pieces = Pieces.of(uses, slot);
    if (pieces == null) {
      return false;
    }
    new SlotRewriter(uses, slot, pieces, promoter, variables).rewrite();
    remove(slot);
    return true;
  }

  /** The type of a slot that is only loaded and stored as one scalar or vector, or null. */
  private @Nullable Type onlyType(Slot slot) {
    Type only = null;
    for (int i = 0; i < slot.users.size(); i++) {
      int user = slot.users.get(i);
      if (body.is(user, Op.LOAD) || body.is(user, Op.STORE)) {
        Type type = Addresses.accessedType(body, user);
        if (type.isAggregate() || (only != null && only != type)) {
          return null;
        }
        only = type;
      } else if (!body.is(user, Op.LIFETIME_START) && !body.is(user, Op.LIFETIME_END)) {
        return null;
      }
    }
    return only;
  }

  /** Whether the slot is given the address of another, or of a by-value parameter, or a copy. */
  private boolean holdsAddress(Slot slot) {
    for (int i = 0; i < slot.users.size(); i++) {
      int user = slot.users.get(i);
      if (body.is(user, Op.STORE) && uses.slotOf(body.operand(user, 1)) != null) {
        return true;
      }
    }
    return slot.hasAny(Slot.COPIED);
  }

  private void remove(Slot slot) {
    changed = true;
    for (int i = 0; i < slot.users.size(); i++) {
      if (body.block(slot.users.get(i)) != NO_BLOCK) {
        body.remove(slot.users.get(i));
      }
    }
    body.remove(slot.root);
  }
}
