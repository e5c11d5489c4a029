package dev.heddle.opt.memory;

import static dev.heddle.ir.Body.ENTRY;
import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Effects;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.opt.Costs;
import dev.heddle.target.AddressSpace;

/**
 * Load clustering: starts a loop's loads from global memory together, before what uses them. When
 * ptxas is short of registers it keeps near the order that it is given, and would wait for each.
 *
 * <pre>
 *   x = p[0]; s += x;   =>   x = p[0]; y = p[n];
 *   y = p[n]; s += y;        s += x; s += y;
 * </pre>
 */
public final class GroupLoads {
  private static final int MOST_ADDRESS_OPERATIONS = 16;
  private static final int BARRIERS =
      Effect.WRITES | Effect.ORDERS | Effect.VOLATILE | Effect.NO_RETURN;

  private final Body body;

  /**
   * By instruction: a group's first load if it comes after that group, or the negative of that load
   * if it is one of the group's loads. An address that has moved into the group has none.
   */
  private final int[] leaders;

  /** The first load of the open group, or none, and the instruction after that group. */
  private int leader;

  private int end;
  private int budget;
  private boolean changed;

  private GroupLoads(Body body) {
    this.body = body;
    leaders = new int[body.valueCount()];
  }

  public static boolean run(Body body) {
    Cfg cfg = body.successorCount(ENTRY) == 0 ? null : Cfg.of(body);
    if (cfg == null || !cfg.isCyclic()) {
      return false;
    }
    GroupLoads pass = new GroupLoads(body);
    for (int rank = 1; rank < cfg.size(); rank++) {
      if (cfg.isCycleHeader(cfg.block(rank))) {
        pass.visit(cfg.block(rank));
      }
    }
    return pass.changed;
  }

  private void visit(int block) {
    leader = NONE;
    int words = 0;
    boolean stored = false;
    for (int value = body.first(block), next; value != NONE; value = next) {
      next = body.next(value);
      leaders[value] = leader;
      if (body.is(value, Op.STORE) && Access.isPlain(body.immediate(value))) {
        stored = true;
      } else if ((Effects.of(body, value) & BARRIERS) != 0) {
        leader = NONE;
      } else if (isGlobalLoad(value)) {
        int own = Math.ceilDiv(body.type(value).bits(), Integer.SIZE);
        words += own;
        boolean mayChange = stored && !body.hasAll(value, Flag.INVARIANT);
        if (leader == NONE || mayChange || words > Costs.GROUPED_LOAD_WORDS) {
          leader = value;
          end = next;
          stored = false;
          words = own;
          leaders[value] = -leader;
        } else {
          join(value);
        }
      }
    }
  }

  private boolean isGlobalLoad(int value) {
    return body.is(value, Op.LOAD)
        && body.type(body.operand(value, 0)).space() == AddressSpace.GLOBAL;
  }

  private void join(int load) {
    budget = MOST_ADDRESS_OPERATIONS;
    if (needsNoLoad(body.operand(load, 0))) {
      moveUp(load);
      leaders[load] = -leader;
    }
  }

  /** Whether a value is there before the group, or can be computed without waiting for it. */
  private boolean needsNoLoad(int value) {
    if (leaders[value] != leader) {
      return leaders[value] != -leader;
    }
    boolean free = --budget >= 0 && Effects.isSpeculatable(body, value);
    for (int i = 0; free && i < body.operandCount(value); i++) {
      free = needsNoLoad(body.operand(value, i));
    }
    return free;
  }

  /** Puts a value at the end of the group, after those of its operands that came later. */
  private void moveUp(int value) {
    for (int i = 0; i < body.operandCount(value); i++) {
      if (leaders[body.operand(value, i)] == leader) {
        moveUp(body.operand(value, i));
      }
    }
    leaders[value] = NONE;
    if (value == end) {
      end = body.next(value);
    } else {
      body.place(value, body.block(value), end);
      changed = true;
    }
  }
}
