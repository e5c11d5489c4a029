package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;

/** What passes count on beyond the {@link Verifier}'s rules, which are those of any input. */
public final class Invariants {
  private Invariants() {}

  /** Throws an error at the first instruction that breaks a rule. */
  public static void check(Body body) {
    require(body, !body.arePhisComplete(), NONE, "a pass's promise about phis must end with it");
    Cfg cfg = Cfg.of(body);
    int linked = 0;
    for (int block = 0; block < body.blockCount(); block++) {
      int previous = NONE;
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        require(body, cfg.isReachable(block), value, "every block must be reachable");
        boolean agree = body.block(value) == block && body.previous(value) == previous;
        require(body, agree, value, "an instruction must know its place");
        checkInstruction(body, value);
        previous = value;
        linked++;
      }
    }
    for (int value = 1; value < body.valueCount(); value++) {
      linked -= body.block(value) == Body.NO_BLOCK ? 0 : 1;
    }
    require(body, linked == 0, NONE, "an instruction names a block that does not hold it");
  }

  private static void checkInstruction(Body body, int value) {
    Op op = body.op(value);
    require(body, !op.isLeaf() && op.form() != Op.Form.GONE, value, "this is no instruction");
    require(body, op != Op.MACHINE, value, "only selection makes machine instructions");
    boolean inEntry = body.block(value) == Body.ENTRY;
    require(body, op != Op.ALLOCA || inEntry, value, "a stack slot must be in the entry block");
  }

  private static void require(Body body, boolean holds, int value, String rule) {
    if (!holds) {
      throw body.error(value, rule);
    }
  }
}
