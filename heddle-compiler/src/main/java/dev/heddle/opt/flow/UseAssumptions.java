package dev.heddle.opt.flow;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Effects;
import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Match;
import dev.heddle.ir.Op;
import dev.heddle.ir.StatedBits;
import dev.heddle.util.IntTable;

/**
 * Removes each {@code llvm.assume}, and keeps what it says about bits where later passes look: as
 * the {@link StatedBits} of a value that it always follows, and as the alignment of the accesses
 * that follow it. {@link UseConditions} has decided comparisons by it before.
 *
 * <pre>
 *   assume (p & 15) == 0   =>   x = load p + 32, align 16
 *   x = load p + 32, align 4
 * </pre>
 */
public final class UseAssumptions extends Match {
  /** How many parts of a condition, and steps of an address, are looked through. */
  private static final int DEPTH = 6;

  private final Dominators dominators;

  /** By value: the {@link #stretch} in which it is defined. Parameters are in the first. */
  private final IntTable stretches;

  // By pointer: its assumed alignment, and the block that assumes it.
  private final IntTable alignments = new IntTable(0);
  private final IntTable homes = new IntTable(0);

  /** Counts runs of instructions that a thread, once it has begun one, runs to the end. */
  private int stretch;

  private boolean changed;

  private UseAssumptions(Body body) {
    super(body);
    dominators = Cfg.of(body).dominators();
    stretches = new IntTable(body.valueCount());
  }

  public static boolean run(Body body) {
    return body.mayContain(Op.ASSUME) && new UseAssumptions(body).walk();
  }

  private boolean walk() {
    body.setPhisComplete(true);
    for (int i = 0; i < dominators.cfg().size(); i++, stretch++) {
      int block = dominators.blockInPreorder(i);
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        stretch += Effects.mayStop(body, value) ? 1 : 0;
        stretches.set(value, stretch);
        if (body.is(value, Op.ASSUME)) {
          learn(left(value), block, DEPTH);
          body.remove(value);
          changed = true;
        } else if (changed && (body.is(value, Op.LOAD) || body.is(value, Op.STORE))) {
          align(value);
        }
      }
    }
    body.setPhisComplete(false);
    return changed;
  }

  private void learn(int test, int block, int depth) {
    if (body.is(test, Op.AND) && depth > 0) {
      learn(left(test), block, depth / 2);
      learn(right(test), block, depth / 2);
    } else if (isWithConstant(test, Op.ICMP) && body.type(left(test)).isInteger()) {
      int value = left(test);
      Condition condition = body.condition(test);
      long bound = body.signed(right(test));
      if (condition == Condition.EQ && bound == 0 && isWithConstant(value, Op.AND)) {
        state(left(value), ~constantOf(value), block);
      } else if (condition == Condition.ULT) {
        state(value, StatedBits.ofRange(0, bound, body.type(value).bits()), block);
      } else if (condition == Condition.SGT && bound >= -1) {
        state(value, body.type(value).mask() >>> 1, block);
      }
    }
  }

  private void state(int number, long possibleOnes, int block) {
    int value = body.is(number, Op.PTRTOINT) ? left(number) : number;
    if (stretches.get(value) == stretch) {
      StatedBits.state(body, value, possibleOnes);
    }
    if (value != number) {
      alignments.set(value, Access.alignmentAt(2 * Access.WIDEST, possibleOnes));
      homes.set(value, block);
    }
  }

  private void align(int access) {
    long steps = 0;
    int pointer = left(access);
    for (int i = 0; i < DEPTH && alignments.get(pointer) == 0; i++, pointer = left(pointer)) {
      if (!body.is(pointer, Op.PTR_ADD)) {
        return;
      }
      steps |= KnownBits.possibleOnes(body, right(pointer));
    }
    int proven =
        alignments.get(pointer) == 0 ? 1 : Access.alignmentAt(alignments.get(pointer), steps);
    if (proven > body.alignment(access)
        && dominators.dominates(homes.get(pointer), body.block(access))) {
      body.setImmediate(access, Access.withAlignment(body.immediate(access), proven));
    }
  }
}
