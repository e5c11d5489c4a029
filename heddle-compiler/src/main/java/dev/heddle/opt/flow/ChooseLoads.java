package dev.heddle.opt.flow;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Effects;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.opt.Costs;
import dev.heddle.target.AddressSpace;
import dev.heddle.transform.Sizes;

/**
 * Makes one load of two that the arms of a branch make from one array. The branch can then become
 * selects, and a warp whose threads differ waits for memory once.
 *
 * <pre>
 *   if (c) x = p[i] &amp; 15;   =>   t = p[c ? i : j];
 *   else   x = p[j] >> 4;        x = c ? t &amp; 15 : t >> 4;
 * </pre>
 */
public final class ChooseLoads {
  /** An arm is not searched for longer. */
  private static final int LONGEST_ARM = 8;

  private final Body body;
  private final Cfg cfg;

  private ChooseLoads(Body body) {
    this.body = body;
    cfg = Cfg.of(body);
  }

  public static boolean run(Body body) {
    if (body.successorCount(Body.ENTRY) == 0) {
      return false;
    }
    ChooseLoads pass = new ChooseLoads(body);
    boolean changed = false;
    for (int rank = 0; rank < pass.cfg.size(); rank++) {
      int head = pass.cfg.block(rank);
      changed |= body.is(body.last(head), Op.BRANCH) && pass.choose(head);
    }
    return changed;
  }

  private boolean choose(int head) {
    int yes = body.successor(head, 0);
    int no = body.successor(head, 1);
    int a = onlyLoad(yes);
    int b = a == NONE || yes == no ? NONE : onlyLoad(no);
    if (b == NONE
        || body.successor(yes, 0) != body.successor(no, 0)
        || !areAlike(a, b)
        || Sizes.ofBlock(body, yes) + Sizes.ofBlock(body, no) > Costs.CHOSEN_LOAD_ARMS_SIZE) {
      return false;
    }
    speculateUpTo(a, head);
    speculateUpTo(b, head);
    int first = body.operand(a, 0);
    int second = body.operand(b, 0);
    Builder out = new FoldingBuilder(body);
    out.before(body.last(head));
    int offset =
        out.select(
            body.operand(body.last(head), 0), body.operand(first, 1), body.operand(second, 1));
    int pointer = out.pointerAdd(body.operand(first, 0), offset, 0);
    int flags = body.flags(a) & body.flags(b);
    int load = out.load(body.type(a), pointer, body.immediate(a), flags);
    body.replace(a, load);
    body.replace(b, load);
    return true;
  }

  /** The load of an arm in which all else may run on any path, or none. */
  private int onlyLoad(int arm) {
    if (cfg.predecessorCount(arm) != 1 || !body.is(body.last(arm), Op.JUMP)) {
      return NONE;
    }
    int load = NONE;
    int length = 0;
    for (int value = body.first(arm); value != body.last(arm); value = body.next(value)) {
      if (load == NONE && body.is(value, Op.LOAD)) {
        load = value;
      } else if (!body.is(value, Op.DEBUG_VALUE)
          && (++length > LONGEST_ARM || !Effects.isSpeculatable(body, value))) {
        return NONE;
      }
    }
    return load;
  }

  /** ptxas keeps a local array in registers more easily if its indices stay constants. */
  private boolean areAlike(int a, int b) {
    int first = body.operand(a, 0);
    int second = body.operand(b, 0);
    AddressSpace space = body.type(first).space();
    return body.type(a) == body.type(b)
        && body.immediate(a) == body.immediate(b)
        && Access.isPlain(body.immediate(a))
        && (space == AddressSpace.GLOBAL || space == AddressSpace.SHARED)
        && body.is(first, Op.PTR_ADD)
        && body.is(second, Op.PTR_ADD)
        && body.operand(first, 0) == body.operand(second, 0);
  }

  private void speculateUpTo(int load, int head) {
    while (body.first(body.block(load)) != load) {
      body.speculate(body.first(body.block(load)), head);
    }
  }
}
