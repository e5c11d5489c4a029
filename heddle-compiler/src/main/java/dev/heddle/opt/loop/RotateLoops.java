package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.Cfg;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import dev.heddle.opt.Costs;
import dev.heddle.transform.Cloner;
import dev.heddle.transform.Region;
import dev.heddle.transform.Spills;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * Loop rotation: turns a loop that tests at its top into one that tests at its bottom, behind a
 * copy of the test. That saves a jump in each iteration, and the body is then sure to run, so its
 * loads can move out.
 *
 * <pre>
 *   while (n > i) body;   =>   if (n > i)
 *                                do body; while (n > i);
 * </pre>
 */
public final class RotateLoops {

  private RotateLoops() {}

  public static boolean run(Body body) {
    LoopNest nest = LoopNest.establish(body);
    if (nest == null) {
      return false;
    }
    IntList chosen = new IntList();
    List<Region> headers = new ArrayList<>();
    for (int loop : nest.innerFirst()) {
      Region header = Region.ofBlock(body, nest.header(loop));
      if (testsAtTop(nest, loop)
          && header.size() <= Costs.ROTATED_HEADER_SIZE
          && (header.effects() & Effect.CONVERGENT) == 0) {
        chosen.add(loop);
        headers.add(header);
        repeatMarkers(nest.loops().dominators().cfg(), header.entry());
      }
    }
    if (chosen.isEmpty()) {
      return false;
    }
    Spills spills = new Spills(body, headers);
    Cloner cloner = new Cloner(body, new FoldingBuilder(body));
    for (int i = 0; i < chosen.size(); i++) {
      rotate(nest, chosen.get(i), headers.get(i), cloner);
    }
    spills.restore();
    return true;
  }

  private static boolean testsAtTop(LoopNest nest, int loop) {
    return nest.body().is(nest.body().last(nest.header(loop)), Op.BRANCH)
        && nest.exitFrom(loop, nest.header(loop)) != NO_BLOCK
        && nest.exitFrom(loop, nest.latch(loop)) == NO_BLOCK;
  }

  private static void rotate(LoopNest nest, int loop, Region test, Cloner cloner) {
    Body body = nest.body();
    int header = test.entry();
    int inside = body.successor(header, 0) == nest.exitFrom(loop, header) ? 1 : 0;
    body.setUnroll(body.successor(header, inside), body.unroll(header));
    cloner.copyForEdge(test, nest.preheader(loop));
  }

  /** What a header says about variables then outlasts the meeting of its two copies. */
  private static void repeatMarkers(Cfg cfg, int header) {
    Body body = cfg.body();
    for (int i = 0; body.mayContain(Op.DEBUG_VALUE) && i < body.successorCount(header); i++) {
      int successor = body.successor(header, i);
      if (cfg.predecessorCount(successor) == 1) {
        Markers.repeat(body, header, successor);
      }
    }
  }
}
