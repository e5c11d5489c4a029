package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.ENTRY;
import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Loops;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.transform.ControlFlow;
import dev.heddle.util.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The loops of a body in the form that the loop passes share: each has one latch, and a preheader
 * that does nothing but jump to it.
 */
final class LoopNest {
  /**
   * Loops further in are left alone, since each pass walks a block once for each loop around it.
   */
  static final int DEEPEST = 24;

  private final Body body;
  private final Cfg cfg;
  private final Loops loops;

  private LoopNest(Cfg cfg) {
    this.cfg = cfg;
    body = cfg.body();
    loops = cfg.dominators().loops();
  }

  /** Adds the blocks that the form needs. Null if there is no loop. */
  static @Nullable LoopNest establish(Body body) {
    Cfg cfg = body.successorCount(ENTRY) == 0 ? null : Cfg.of(body);
    if (cfg == null || !cfg.isCyclic()) {
      return null;
    }
    LoopNest nest = new LoopNest(cfg);
    int blocks = body.blockCount();
    for (int loop = 1; loop <= nest.loops.count(); loop++) {
      nest.normalize(loop);
    }
    return body.blockCount() == blocks ? nest : new LoopNest(Cfg.of(body));
  }

  Body body() {
    return body;
  }

  Loops loops() {
    return loops;
  }

  /** The loops that passes work on, inner ones first. */
  int[] innerFirst() {
    IntList chosen = new IntList(loops.count());
    for (int loop = 1; loop <= loops.count(); loop++) {
      if (loops.depth(loop) <= DEEPEST) {
        chosen.add(loop);
      }
    }
    return chosen.toArray();
  }

  int header(int loop) {
    return loops.header(loop);
  }

  int preheader(int loop) {
    return cfg.predecessor(header(loop), 0);
  }

  int latch(int loop) {
    return cfg.predecessor(header(loop), 1);
  }

  boolean isInvariant(int loop, int value) {
    return !loops.contains(loop, body.block(value));
  }

  /** The first successor of a block that is outside the loop, or no block. */
  int exitFrom(int loop, int block) {
    for (int i = 0; i < body.successorCount(block); i++) {
      if (!loops.contains(loop, body.successor(block, i))) {
        return body.successor(block, i);
      }
    }
    return NO_BLOCK;
  }

  /** The blocks from which the loop can be left. */
  IntList exiting(int loop) {
    IntList blocks = new IntList(2);
    for (int i = 0; i < loops.blockCount(loop); i++) {
      if (exitFrom(loop, loops.block(loop, i)) != NO_BLOCK) {
        blocks.add(loops.block(loop, i));
      }
    }
    return blocks;
  }

  /** The last block that the first iteration is sure to reach; so are those that dominate it. */
  int lastSureBlock(int loop) {
    int block = latch(loop);
    IntList exiting = exiting(loop);
    for (int i = 0; i < exiting.size(); i++) {
      block = loops.dominators().common(block, exiting.get(i));
    }
    return block;
  }

  /** The phis of the header. */
  int[] phis(int loop) {
    IntList phis = new IntList();
    for (int phi = body.first(header(loop)); body.is(phi, Op.PHI); phi = body.next(phi)) {
      phis.add(phi);
    }
    return phis.toArray();
  }

  /** What some phis take from a predecessor. */
  int[] incoming(int[] phis, int predecessor) {
    int[] values = new int[phis.length];
    Arrays.setAll(values, i -> body.incoming(phis[i], predecessor));
    return values;
  }

  /** In a cycle with several entries, a block that enters a loop may be ordered after its latch. */
  private void normalize(int loop) {
    int header = header(loop);
    IntList entries = new IntList(2);
    IntList latches = new IntList(2);
    for (int i = 0; i < cfg.predecessorCount(header); i++) {
      int predecessor = cfg.predecessor(header, i);
      (loops.contains(loop, predecessor) ? latches : entries).add(predecessor);
    }
    if (latches.size() > 1) {
      gather(loop, latches);
    }
    if (entries.size() > 1 || !body.is(body.last(entries.get(0)), Op.JUMP)) {
      gather(loop, entries);
    }
  }

  /** Leads the header's predecessors inside the loop, or those outside, through a new block. */
  private void gather(int loop, IntList sources) {
    int header = header(loop);
    boolean inside = loops.contains(loop, sources.get(0));
    int block = body.newBlock();
    Builder builder = new Builder(body);
    builder.before(body.last(sources.get(0)));
    builder.atEnd(block);
    for (int phi : phis(loop)) {
      int merged = sources.size() > 1 ? builder.phi(block, body.type(phi), sources.size()) : NONE;
      int value = merged;
      for (int i = body.operandCount(phi) - 1; i >= 0; i--) {
        int source = body.incomingBlock(phi, i);
        if (cfg.isReachable(source) && loops.contains(loop, source) == inside) {
          if (merged == NONE) {
            value = body.operand(phi, i);
          } else {
            body.addEdge(merged, body.operand(phi, i), source);
          }
          body.removeEdge(phi, i);
        }
      }
      body.addEdge(phi, value, block);
    }
    builder.jump(header);
    for (int i = 0; i < sources.size(); i++) {
      ControlFlow.redirect(body, sources.get(i), header, block);
    }
  }
}
