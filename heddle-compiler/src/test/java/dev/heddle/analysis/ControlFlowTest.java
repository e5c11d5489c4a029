package dev.heddle.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Function;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds dominators and loops against their definitions, on random graphs. */
class ControlFlowTest {
  @Property(seed = "1", tries = 500)
  void aBlockDominatesWhatCannotBeReachedWithoutIt(@ForAll long seed) {
    Body body = randomGraph(seed);
    Dominators dominators = Cfg.of(body).dominators();
    Set<Integer> reachable = reached(body, Body.ENTRY, Body.NO_BLOCK);
    for (int dominator : reachable) {
      Set<Integer> without = reached(body, Body.ENTRY, dominator);
      for (int block : reachable) {
        assertEquals(!without.contains(block), dominators.dominates(dominator, block));
      }
    }
  }

  @Property(seed = "2", tries = 500)
  void aLoopHoldsTheBlocksThatReachALatchWithoutItsHeader(@ForAll long seed) {
    Body body = randomGraph(seed);
    Cfg cfg = Cfg.of(body);
    Dominators dominators = cfg.dominators();
    Loops loops = dominators.loops();
    for (int loop = 1; loop <= loops.count(); loop++) {
      int header = loops.header(loop);
      assertEquals(header, loops.block(loop, 0));
      for (int block : reached(body, Body.ENTRY, Body.NO_BLOCK)) {
        boolean inside = block == header;
        for (int i = 0; i < cfg.predecessorCount(header); i++) {
          int latch = cfg.predecessor(header, i);
          inside |=
              dominators.dominates(header, latch) && reached(body, block, header).contains(latch);
        }
        assertEquals(inside, loops.contains(loop, block));
      }
    }
  }

  @Example
  void aGraphIsKeptUntilAnEdgeChanges() {
    Body body = emptyBody();
    Builder out = new Builder(body);
    int first = body.newBlock();
    int second = body.newBlock();
    out.jump(first);
    out.atEnd(first);
    out.returnValue(Body.NONE);
    out.atEnd(second);
    out.returnValue(Body.NONE);
    Cfg kept = Cfg.of(body);

    out.before(body.last(Body.ENTRY));
    out.not(body.parameter(0));
    assertSame(kept, Cfg.of(body));

    body.setSuccessor(Body.ENTRY, 0, second);
    assertFalse(Cfg.of(body).isReachable(first));

    body.remove(body.last(second));
    out.atEnd(second);
    out.jump(first);
    assertTrue(Cfg.of(body).isReachable(first));
  }

  @Example
  void aLongChainNeedsNoStack() {
    Builder out = new Builder(emptyBody());
    for (int i = 0; i < 200_000; i++) {
      int next = out.body().newBlock();
      out.jump(next);
      out.atEnd(next);
    }
    out.returnValue(Body.NONE);
    assertTrue(Cfg.of(out.body()).dominators().dominates(1, out.block()));
  }

  private static Body emptyBody() {
    return new Body(new Function("f", Signature.of(Type.VOID, Type.I1)), 0);
  }

  private static Body randomGraph(long seed) {
    Random random = new Random(seed);
    Body body = emptyBody();
    int blocks = 2 + random.nextInt(14);
    Builder out = new Builder(body);
    while (body.blockCount() < blocks) {
      body.newBlock();
    }
    for (int block = 0; block < blocks; block++) {
      out.atEnd(block);
      int near = Math.min(block + 1 + random.nextInt(2), blocks - 1);
      if (random.nextInt(3) == 0) {
        out.jump(near);
      } else {
        out.branch(body.parameter(0), near, 1 + random.nextInt(blocks - 1));
      }
    }
    return body;
  }

  private static Set<Integer> reached(Body body, int start, int avoided) {
    Set<Integer> reached = new HashSet<>();
    visit(body, start, avoided, reached);
    return reached;
  }

  private static void visit(Body body, int block, int avoided, Set<Integer> reached) {
    if (block != avoided && reached.add(block)) {
      for (int i = 0; i < body.successorCount(block); i++) {
        visit(body, body.successor(block, i), avoided, reached);
      }
    }
  }
}
