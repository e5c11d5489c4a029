package dev.heddle.opt.loop;

import static dev.heddle.analysis.Loops.NO_LOOP;
import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.Effects;
import dev.heddle.analysis.Loops;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import dev.heddle.transform.CleanControlFlow;
import dev.heddle.transform.ControlFlow;
import dev.heddle.transform.Region;
import dev.heddle.util.IntList;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Exit value rewriting and loop deletion: gives the code after a loop of known length its counters'
 * last values as plain sums, and deletes the loops that then do nothing.
 *
 * <pre>
 *   for (i = 0; i != 100; i++) s += 2;   =>   s += 200;
 * </pre>
 */
public final class ShortenLoops {
  private final LoopNest nest;
  private final Loops loops;
  private final Body body;
  private final Builder builder;

  /** By loop: the counter that its only exit tests, or null. */
  private final @Nullable Counter[] counters;

  /** By loop: whether it has an effect, a result, or a loop inside. */
  private final boolean[] needed;

  private final IntList markers = new IntList();
  private boolean changed;

  private ShortenLoops(LoopNest nest) {
    this.nest = nest;
    loops = nest.loops();
    body = nest.body();
    builder = new FoldingBuilder(body);
    counters = new Counter[loops.count() + 1];
    needed = new boolean[loops.count() + 1];
  }

  public static boolean run(Body body) {
    LoopNest nest = LoopNest.establish(body);
    return nest != null && new ShortenLoops(nest).shorten();
  }

  private boolean shorten() {
    for (int loop : nest.innerFirst()) {
      IntList exiting = nest.exiting(loop);
      if (exiting.size() == 1 && loops.dominators().dominates(exiting.get(0), nest.latch(loop))) {
        counters[loop] = Counter.testedIn(nest, loop, exiting.get(0));
      }
    }
    for (int i = 0; i < loops.blockCount(NO_LOOP); i++) {
      visit(loops.block(NO_LOOP, i));
    }
    BitSet deleted = new BitSet();
    for (int loop = 1; loop <= loops.count(); loop++) {
      needed[loops.parent(loop)] = true;
      deleted.set(loop, !needed[loop] && delete(loop));
    }
    if (deleted.isEmpty()) {
      return changed;
    }
    for (int i = 0; i < markers.size(); i++) {
      int marker = markers.get(i);
      if (deleted.get(loopOf(marker)) || deleted.get(loopOf(body.debugValue(marker)))) {
        Markers.forget(body, marker);
      }
      if (deleted.get(loopOf(marker))) {
        // The one block that still runs must say that the variable has changed.
        int header = loops.header(loopOf(marker));
        body.place(marker, header, body.last(header));
      }
    }
    CleanControlFlow.run(body);
    return true;
  }

  private int loopOf(int value) {
    return body.block(value) == NO_BLOCK ? NO_LOOP : loops.loopOf(body.block(value));
  }

  private void visit(int block) {
    for (int user = body.first(block); user != NONE; user = body.next(user)) {
      needed[loops.loopOf(block)] |= user != body.last(block) && Effects.mustStay(body, user);
      if (body.is(user, Op.DEBUG_VALUE)) {
        markers.add(user);
      }
      for (int i = 0; i < body.operandCount(user); i++) {
        int loop = loopOf(body.operand(user, i));
        if (loop != NO_LOOP && !loops.contains(loop, block)) {
          useAfter(loop, user, i);
        }
      }
    }
  }

  private void useAfter(int loop, int user, int index) {
    int value = body.operand(user, index);
    Counter counter = counters[loop];
    long trips = counter == null ? Counter.UNKNOWN : counter.trips(body);
    int phi = Counter.base(body, value);
    long step = trips == Counter.UNKNOWN ? 0 : Counter.stepOf(nest, loop, phi);
    if (step == 0) {
      needed[loop] = true;
      return;
    }
    int start = body.incoming(phi, nest.preheader(loop));
    long gain = step * (trips - 1) + Counter.offset(body, value);
    builder.before(body.last(nest.preheader(loop)));
    boolean isPointer = body.type(phi).isPointer();
    int amount =
        body.constant(isPointer ? Builder.offsetType(body.type(phi)) : body.type(phi), gain);
    body.setOperand(user, index, builder.binary(isPointer ? Op.PTR_ADD : Op.ADD, start, amount));
    changed = true;
  }

  private boolean delete(int loop) {
    Counter counter = counters[loop];
    if (counter == null || !counter.surelyEnds(body) || !Region.ofLoop(loops, loop).reducible()) {
      return false;
    }
    // The first test now leaves, so nothing in the loop is left with a use.
    int exiting = nest.exiting(loop).get(0);
    ControlFlow.replaceWithJump(body, exiting, nest.exitFrom(loop, exiting));
    return true;
  }
}
