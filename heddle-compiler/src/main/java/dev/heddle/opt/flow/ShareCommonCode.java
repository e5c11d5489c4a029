package dev.heddle.opt.flow;

import static dev.heddle.ir.Body.ENTRY;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Effects;
import dev.heddle.ir.AliasTags;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import java.util.Objects;

/**
 * Code hoisting and store sinking: does once what both arms of a branch begin with, and a store to
 * one place that both end with. What is left of the arms is then often small enough to flatten.
 *
 * <pre>
 *   if (c) *p = x;   =>   *p = phi [x, then], [y, else]
 *   else   *p = y;
 * </pre>
 */
public final class ShareCommonCode {
  private final Body body;
  private final Cfg cfg;
  private boolean changed;

  private ShareCommonCode(Body body) {
    this.body = body;
    cfg = Cfg.of(body);
  }

  public static boolean run(Body body) {
    if (body.successorCount(ENTRY) == 0) {
      return false;
    }
    ShareCommonCode pass = new ShareCommonCode(body);
    for (int rank = 0; rank < pass.cfg.size(); rank++) {
      pass.sinkInto(pass.cfg.block(rank));
      pass.hoistInto(pass.cfg.block(rank));
    }
    return pass.changed;
  }

  private void hoistInto(int head) {
    if (!body.is(body.last(head), Op.BRANCH)) {
      return;
    }
    int first = body.successor(head, 0);
    int second = body.successor(head, 1);
    if (first == second || cfg.predecessorCount(first) > 1 || cfg.predecessorCount(second) > 1) {
      return;
    }
    int a = Markers.skip(body, body.first(first));
    int b = Markers.skip(body, body.first(second));
    while (areAlike(a, b, body.operandCount(a))) {
      int nextA = Markers.skip(body, body.next(a));
      body.place(a, head, body.last(head));
      merge(a, b, head);
      a = nextA;
      b = Markers.skip(body, body.next(b));
    }
  }

  private void sinkInto(int join) {
    if (cfg.predecessorCount(join) != 2 || cfg.isCycleHeader(join)) {
      return;
    }
    int a = body.last(cfg.predecessor(join, 0));
    int b = body.last(cfg.predecessor(join, 1));
    if (!body.is(a, Op.JUMP) || !body.is(b, Op.JUMP)) {
      return;
    }
    Builder builder = new Builder(body);
    for (int store = before(a); isSameStore(store, before(b)); store = before(a)) {
      int other = before(b);
      builder.before(store);
      int value = builder.phi(join, Addresses.accessedType(body, store), 2);
      body.addEdge(value, body.operand(store, 1), body.block(store));
      body.addEdge(value, body.operand(other, 1), body.block(other));
      body.setOperand(store, 1, value);
      body.place(store, join, body.firstAfterPhis(join));
      merge(store, other, join);
    }
  }

  private int before(int instruction) {
    int value = body.previous(instruction);
    while (body.is(value, Op.DEBUG_VALUE)) {
      value = body.previous(value);
    }
    return value;
  }

  private boolean isSameStore(int a, int b) {
    return body.is(a, Op.STORE)
        && areAlike(a, b, 1)
        && Addresses.accessedType(body, a) == Addresses.accessedType(body, b);
  }

  /** Whether two instructions may be merged, and agree in so many of their operands. */
  private boolean areAlike(int a, int b, int operands) {
    if (body.op(a) != body.op(b)
        || body.is(a, Op.PHI)
        || (Effects.of(body, a) & Effect.SYNCHRONISES) != 0
        || body.type(a) != body.type(b)
        || body.immediate(a) != body.immediate(b)
        || body.operandCount(a) != body.operandCount(b)
        || !(body.op(a).form() == Op.Form.MEMORY
            || Objects.equals(body.payload(a), body.payload(b)))) {
      return false;
    }
    for (int i = 0; i < operands; i++) {
      if (body.operand(a, i) != body.operand(b, i)) {
        return false;
      }
    }
    return true;
  }

  /** The one that stays belongs to neither arm's line now, but to its new block's. */
  private void merge(int kept, int other, int block) {
    body.setFlags(kept, body.flags(kept) & body.flags(other));
    if (body.op(kept).form() == Op.Form.MEMORY) {
      body.setPayload(kept, AliasTags.common(AliasTags.of(body, kept), AliasTags.of(body, other)));
    }
    body.setPlace(kept, body.position(kept), body.location(body.last(block)));
    body.replace(other, kept);
    changed = true;
  }
}
