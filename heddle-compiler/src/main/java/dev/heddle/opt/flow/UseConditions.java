package dev.heddle.opt.flow;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.BranchFacts;
import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.OpSet;
import dev.heddle.ir.Type;

/**
 * Correlated value propagation: simplifies code by the conditions under which it runs: a comparison
 * that an earlier one implies, a select that is used where its choice is known, and signed
 * operations on what is not negative.
 *
 * <pre>
 *   if (x > 7)             =>   if (x > 7)
 *     r = x > 0 ? a : b;          r = a;
 * </pre>
 */
public final class UseConditions {
  private static final int NESTED_SELECTS = 4;
  private static final OpSet CHOICES = OpSet.of(Op.SELECT, Op.ZEXT);

  /** A phi's entries are searched linearly, so wider ones are left alone. */
  private static final int WIDEST_JOIN = 32;

  private final Body body;
  private final Dominators dominators;
  private final BranchFacts facts;
  private boolean changed;

  private UseConditions(Body body) {
    this.body = body;
    dominators = Cfg.of(body).dominators();
    facts = new BranchFacts(dominators, /* comparisons= */ true);
  }

  public static boolean run(Body body) {
    return (body.mayContain(Op.BRANCH) || body.mayContain(Op.ASSUME))
        && new UseConditions(body).walk();
  }

  private boolean walk() {
    Cfg cfg = dominators.cfg();
    for (int i = 0; i < cfg.size(); i++) {
      int block = dominators.blockInPreorder(i);
      facts.enter(block);
      for (int value = body.firstAfterPhis(block); value != NONE; value = body.next(value)) {
        visit(value);
      }
      for (int k = 0; k < body.successorCount(block) && k < 2; k++) {
        if (cfg.predecessorCount(body.successor(block, k)) <= WIDEST_JOIN) {
          visitEdge(block, body.successor(block, k));
        }
      }
    }
    return changed;
  }

  private void visit(int value) {
    for (int i = body.operandCount(value) - 1; i >= 0; i--) {
      if (mayBeDecided(body.operand(value, i))) {
        refine(value, i);
      }
    }
    if (body.is(value, Op.ASSUME)) {
      facts.assume(body.operand(value, 0));
    }
    Op unsigned =
        switch (body.op(value)) {
          case SEXT -> Op.ZEXT;
          case ASHR -> Op.LSHR;
          case SDIV -> isPositiveConstant(body.operand(value, 1)) ? Op.UDIV : null;
          case SREM -> isPositiveConstant(body.operand(value, 1)) ? Op.UREM : null;
          default -> null;
        };
    if (unsigned != null && facts.isNonNegative(body.operand(value, 0))) {
      body.setOp(value, unsigned);
      body.setFlags(value, unsigned == Op.ZEXT ? Flag.NNEG : body.flags(value));
      changed = true;
    }
  }

  private boolean mayBeDecided(int value) {
    return body.type(value) == Type.I1 || CHOICES.contains(body.op(value));
  }

  private boolean isPositiveConstant(int value) {
    return body.isConstant(value) && body.signed(value) > 0;
  }

  private void visitEdge(int from, int to) {
    if (!body.is(body.first(to), Op.PHI)) {
      return;
    }
    facts.follow(from, to);
    for (int phi = body.first(to); body.is(phi, Op.PHI); phi = body.next(phi)) {
      // A constant in place of the condition itself would only cost a copy on the edge.
      if (body.type(phi) != Type.I1) {
        refine(phi, body.incomingIndex(phi, from));
      }
    }
  }

  private void refine(int user, int index) {
    int operand = body.operand(user, index);
    int refined = operand;
    for (int i = 0; i < NESTED_SELECTS && body.is(refined, Op.SELECT); i++) {
      int truth = facts.truth(body.operand(refined, 0));
      if (truth == BranchFacts.UNKNOWN) {
        break;
      }
      refined = body.operand(refined, 2 - truth);
    }
    boolean widensTruth = body.is(refined, Op.ZEXT);
    int truth = facts.truth(widensTruth ? body.operand(refined, 0) : refined);
    refined = truth == BranchFacts.UNKNOWN ? refined : body.constant(body.type(refined), truth);
    if (refined != operand) {
      body.setOperand(user, index, refined);
      changed = true;
    }
  }
}
