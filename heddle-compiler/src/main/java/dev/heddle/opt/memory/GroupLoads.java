package dev.heddle.opt.memory;

import static dev.heddle.ir.Body.ENTRY;
import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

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
  private final Cfg cfg;

  /**
   * By instruction: a group's first load if it comes after that group, or the negative of that load
   * if it is one of the group's loads. An address that has moved into the group has none.
   */
  private final int[] leaders;

  /** The instruction that opened the group, or none, and the instruction after that group. */
  private int leader;

  private int end;
  private int words;
  private boolean stored;
  private int budget;
  private boolean changed;

  private GroupLoads(Cfg cfg) {
    this.cfg = cfg;
    body = cfg.body();
    leaders = new int[body.valueCount()];
  }

  public static boolean run(Body body) {
    Cfg cfg = body.successorCount(ENTRY) == 0 ? null : Cfg.of(body);
    if (cfg == null || !cfg.isCyclic()) {
      return false;
    }
    GroupLoads pass = new GroupLoads(cfg);
    for (int rank = 1; rank < cfg.size(); rank++) {
      if (cfg.isCycleHeader(cfg.block(rank))) {
        pass.visitIteration(cfg.block(rank));
      }
    }
    return pass.changed;
  }

  /** The first group opens at the top, so that the rest of the iteration hides its latency. */
  private void visitIteration(int header) {
    open(body.firstAfterPhis(header));
    for (int block = header; block != NO_BLOCK; block = passArms(block)) {
      visit(block, true);
    }
  }

  /** Visits the arms of an if or an if-else, and returns the block where they alone meet. */
  private int passArms(int block) {
    if (!body.is(body.last(block), Op.BRANCH)) {
      return NO_BLOCK;
    }
    int left = body.successor(block, 0);
    int right = body.successor(block, 1);
    int join = afterArm(left);
    if (left == right
        || join != afterArm(right)
        || cfg.predecessorCount(join) != 2
        || cfg.isCycleHeader(join)) {
      return NO_BLOCK;
    }
    if (left != join) {
      visit(left, false);
    }
    if (right != join) {
      visit(right, false);
    }
    return join;
  }

  private int afterArm(int block) {
    return cfg.predecessorCount(block) == 1 && body.is(body.last(block), Op.JUMP)
        ? body.successor(block, 0)
        : block;
  }

  /** Loads move only from a block that runs in every iteration. */
  private void visit(int block, boolean alwaysRuns) {
    for (int value = body.first(block), next; value != body.last(block); value = next) {
      next = body.next(value);
      leaders[value] = body.is(value, Op.PHI) && cfg.isCycleHeader(block) ? NONE : leader;
      if (body.is(value, Op.STORE) && Access.isPlain(body.immediate(value))) {
        stored = true;
      } else if ((Effects.of(body, value) & BARRIERS) != 0) {
        leader = NONE;
      } else if (alwaysRuns && isGlobalLoad(value)) {
        int own = Math.ceilDiv(body.type(value).bits(), Integer.SIZE);
        boolean mayChange = stored && !body.hasAll(value, Flag.INVARIANT);
        if (leader == NONE || mayChange || words + own > Costs.GROUPED_LOAD_WORDS) {
          open(value);
          end = next;
          leaders[value] = -leader;
        } else {
          join(value);
        }
        words += own;
      }
    }
  }

  private void open(int first) {
    leader = first;
    end = first;
    words = 0;
    stored = false;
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
      body.place(value, body.block(end), end);
      changed = true;
    }
  }
}
