package dev.heddle.opt.scalar;

import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Linear;
import dev.heddle.analysis.Loops;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Op;
import dev.heddle.opt.Costs;
import dev.heddle.util.IntTable;

/**
 * GVN hoisting: computes once, above a branch, what several nearby paths compute. ptxas never
 * shares an address between two conditional blocks, so value numbering does this on lowered code.
 *
 * <pre>
 *   if (c) x = p[i];        a = p + 4 * i;
 *   if (d) y = p[i];   =>   if (c) x = *a;
 *                           if (d) y = *a;
 * </pre>
 */
final class Hoisting {
  private static final int NEVER = Integer.MAX_VALUE;

  private final Body body;
  private final Dominators dominators;

  /** By instruction: how many equal ones came before it on other paths. */
  private final IntTable earlierCopies = new IntTable(0);

  /** By block: about how many registers the values that moved there keep busy. */
  private final IntTable wordsAbove = new IntTable(0);

  /** By hoisted value: its registers, until another such value uses it. */
  private final IntTable unspentWords = new IntTable(0);

  Hoisting(Body body, Dominators dominators) {
    this.body = body;
    this.dominators = dominators;
  }

  /** Moves {@code known} up so that it can stand for an equal value in a block, if that pays. */
  boolean movesAbove(int known, int value, int block) {
    int needed = copiesNeeded(value);
    if (needed == NEVER) {
      return false;
    }
    int earlier = earlierCopies.get(known) + 1;
    earlierCopies.set(value, earlier);
    return earlier + 1 >= needed && hoist(known, block);
  }

  private int copiesNeeded(int value) {
    Op op = body.op(value);
    if (op == Op.PTR_ADD) {
      boolean cheap = !body.type(value).space().isShared() && isScaledWord(body.operand(value, 1));
      return cheap ? Costs.CHEAP_ADDRESSES_TO_HOIST : Costs.COPIES_TO_HOIST;
    }
    boolean harmless = op.isIntArithmetic() && op.effects() == Effect.NONE;
    return harmless || op == Op.SEXT || op == Op.ZEXT ? Costs.COPIES_TO_HOIST : NEVER;
  }

  /** Whether an offset is a 32-bit index times a constant, which one {@code mad.wide} adds. */
  private boolean isScaledWord(int offset) {
    Linear.Form form = new Linear(body).of(offset);
    return form.index() == Body.NONE || form.widening() != Linear.Widening.NONE;
  }

  private boolean hoist(int known, int block) {
    int home = body.block(known);
    int above = dominators.parent(home);
    // Most cases of a switch would pay for a value that they do not use.
    if (!dominators.dominates(above, block)
        || body.is(body.last(above), Op.SWITCH)
        || dominators.depth(block) - dominators.depth(above) > Costs.HOISTING_REACH
        || !isOutsideLoopsOf(above, home)
        || !hasOperandsIn(above, known)) {
      return false;
    }
    int words = wordsAbove.get(above) + addedWords(known);
    if (words > Costs.HOISTED_WORDS) {
      return false;
    }
    wordsAbove.set(above, words);
    unspentWords.set(known, words(known));
    for (int i = 0; i < body.operandCount(known); i++) {
      unspentWords.set(body.operand(known, i), 0);
    }
    body.speculate(known, above);
    return true;
  }

  /** A value takes the place of the hoisted operands that it is the first to use. */
  private int addedWords(int value) {
    int added = words(value);
    for (int i = 0; i < body.operandCount(value); i++) {
      added -= unspentWords.get(body.operand(value, i));
    }
    return added;
  }

  private int words(int value) {
    return Math.ceilDiv(body.type(value).bits(), Integer.SIZE);
  }

  /**
   * The tree is the one from before the walk. Once the walk has found an edge dead, a phi may have
   * become a value from just one side of a branch, which does not dominate its users in that tree.
   */
  private boolean hasOperandsIn(int block, int value) {
    for (int i = body.operandCount(value) - 1; i >= 0; i--) {
      int home = body.block(body.operand(value, i));
      if (home != Body.NO_BLOCK && !dominators.dominates(home, block)) {
        return false;
      }
    }
    return true;
  }

  private boolean isOutsideLoopsOf(int above, int below) {
    Loops loops = dominators.loops();
    return loops.contains(loops.loopOf(above), below);
  }
}
