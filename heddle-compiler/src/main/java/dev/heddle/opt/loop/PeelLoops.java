package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Loops;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Unroll;
import dev.heddle.opt.Costs;
import dev.heddle.transform.Cloner;
import dev.heddle.transform.Region;
import dev.heddle.transform.Spills;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Loop peeling: copies the first iteration out of an innermost loop that branches on whether it is
 * the first. The loop then needs neither the test nor one of its arms.
 *
 * <pre>
 *   for (i = 0; i != n; i++)   =>   f();
 *     i == 0 ? f() : g();           for (i = 1; i != n; i++) g();
 * </pre>
 */
public final class PeelLoops {
  /** A loop, and the blocks whose branch goes the same way in each iteration but the first. */
  private record Choice(int loop, Region region, IntList deciding) {}

  private final LoopNest nest;
  private final Body body;

  private PeelLoops(LoopNest nest) {
    this.nest = nest;
    body = nest.body();
  }

  public static boolean run(Body body) {
    boolean wanted = body.mayContain(Op.PHI) && !body.function().hasAny(Attribute.OPT_SIZE);
    LoopNest nest = wanted ? LoopNest.establish(body) : null;
    return nest != null && new PeelLoops(nest).peelAll();
  }

  private boolean peelAll() {
    List<Choice> choices = new ArrayList<>();
    BitSet hasInner = new BitSet();
    for (int loop : nest.innerFirst()) {
      hasInner.set(nest.loops().parent(loop));
      if (!hasInner.get(loop) && body.unroll(nest.header(loop)) == Unroll.UNSTATED) {
        consider(loop, choices);
      }
    }
    if (choices.isEmpty()) {
      return false;
    }
    Spills spills = new Spills(body, choices.stream().map(Choice::region).toList());
    Cloner cloner = new Cloner(body, new FoldingBuilder(body));
    for (Choice choice : choices) {
      peel(choice, cloner);
    }
    spills.restore();
    return true;
  }

  private void consider(int loop, List<Choice> choices) {
    Loops loops = nest.loops();
    IntList deciding = new IntList();
    for (int i = 0; i < loops.blockCount(loop); i++) {
      int branch = body.last(loops.block(loop, i));
      if (body.is(branch, Op.BRANCH) && tellsFirstIteration(loop, body.operand(branch, 0))) {
        deciding.add(body.block(branch));
      }
    }
    if (deciding.size() > 0) {
      Region region = Region.ofLoop(loops, loop);
      if (region.reducible()
          && region.size() <= Costs.PEELED_SIZE
          && (region.effects() & Effect.CONVERGENT) == 0) {
        choices.add(new Choice(loop, region, deciding));
      }
    }
  }

  /** Whether a test compares a counter with its start, above which it stays after one step. */
  private boolean tellsFirstIteration(int loop, int test) {
    int phi = body.is(test, Op.ICMP) ? body.operand(test, 0) : NONE;
    if (!body.is(phi, Op.PHI)
        || body.block(phi) != nest.header(loop)
        || body.operand(test, 1) != body.incoming(phi, nest.preheader(loop))) {
      return false;
    }
    Condition condition = body.condition(test);
    int noWrap =
        condition.isEquality() ? Flag.NSW | Flag.NUW : condition.isSigned() ? Flag.NSW : Flag.NUW;
    int next = body.incoming(phi, nest.latch(loop));
    return body.is(next, Op.ADD)
        && body.operand(next, 0) == phi
        && (body.flags(next) & noWrap) != 0
        && body.isConstant(body.operand(next, 1))
        && body.signed(body.operand(next, 1)) > 0;
  }

  private void peel(Choice choice, Cloner cloner) {
    int preheader = nest.preheader(choice.loop);
    int latch = nest.latch(choice.loop);
    int header = choice.region.entry();
    int[] phis = nest.phis(choice.loop);
    int first = body.newBlock();
    int rest = body.newBlock();
    cloner.builder().atEnd(first);
    cloner.mapAll(phis, nest.incoming(phis, preheader));
    cloner.copy(choice.region, rest);
    cloner.builder().atEnd(rest);
    if (cloner.keptEdge(latch, header)) {
      int[] starts = cloner.copiesOf(nest.incoming(phis, latch));
      for (int i = 0; i < phis.length; i++) {
        int entry = body.incomingIndex(phis[i], preheader);
        body.setOperand(phis[i], entry, starts[i]);
        body.setIncomingBlock(phis[i], entry, rest);
      }
      cloner.builder().jump(header);
    } else {
      cloner.builder().unreachable();
    }
    cloner.finish(choice.region);
    body.setSuccessor(preheader, 0, first);
    for (int i = 0; i < choice.deciding.size(); i++) {
      int branch = body.last(choice.deciding.get(i));
      Condition condition = body.condition(body.operand(branch, 0));
      body.setOperand(branch, 0, body.bool(condition.holdsFor(Condition.GREATER)));
    }
  }
}
