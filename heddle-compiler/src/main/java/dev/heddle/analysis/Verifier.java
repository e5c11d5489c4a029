package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.Sources;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import org.jspecify.annotations.Nullable;

/** Refuses a body that is not valid SSA: bad block structure, types, phis or dominance. */
public final class Verifier {
  private final Body body;
  private final Sources sources;
  private final TypeRules types;

  /** By instruction that has been checked: one more than its block. */
  private final int[] passedIn;

  private final int[] lastPhiNaming;

  private Verifier(Body body, Sources sources) {
    this.body = body;
    this.sources = sources;
    types = new TypeRules(body);
    passedIn = new int[body.valueCount()];
    lastPhiNaming = new int[body.blockCount()];
  }

  /** Checks everything, and returns the control flow that it found on the way. */
  public static Cfg verify(Body body, Sources sources) {
    Verifier verifier = new Verifier(body, sources);
    verifier.checkEdges();
    Cfg cfg = Cfg.of(body);
    for (int block = 0; block < body.blockCount(); block++) {
      verifier.checkInstructions(block, cfg.isReachable(block) ? cfg.dominators() : null);
    }
    return cfg;
  }

  private void checkEdges() {
    for (int block = 0; block < body.blockCount(); block++) {
      int last = body.last(block);
      if (last == NONE && block != Body.ENTRY) {
        continue;
      }
      require(body.op(last).isTerminator(), last, "a block must end in a terminator");
      for (int i = body.successorCount(block) - 1; i >= 0; i--) {
        int successor = body.successor(block, i);
        require(successor != Body.ENTRY, last, "nothing may branch to the entry block");
        require(isBlock(successor), last, "this branches to a block that is not defined");
      }
    }
  }

  /** An unreachable block has no dominators, and need not be in SSA form. */
  private void checkInstructions(int block, @Nullable Dominators dominators) {
    int last = body.last(block);
    boolean afterPhis = false;
    for (int value = body.first(block); value != NONE; value = body.next(value)) {
      Op op = body.op(value);
      require(value == last || !op.isTerminator(), value, "a terminator must end its block");
      require(op != Op.PHI || !afterPhis, value, "a phi must stand at the start of its block");
      afterPhis = op != Op.PHI;
      types.check(value);
      if (dominators != null && afterPhis) {
        checkOperands(value, block, dominators);
      } else if (dominators != null) {
        checkPhi(value, dominators);
      }
      passedIn[value] = block + 1;
    }
  }

  private void checkOperands(int user, int block, Dominators dominators) {
    for (int i = body.operandCount(user) - 1; i >= 0; i--) {
      int operand = body.operand(user, i);
      if (passedIn[operand] != block + 1) {
        boolean tooLate = body.block(operand) == block;
        requireDefined(!tooLate && reaches(operand, block, dominators), user, operand);
      }
    }
  }

  private void checkPhi(int phi, Dominators dominators) {
    Cfg cfg = dominators.cfg();
    int reachable = 0;
    for (int i = 0; i < body.operandCount(phi); i++) {
      int from = body.incomingBlock(phi, i);
      require(isBlock(from), phi, "this phi names a block that is not defined");
      require(lastPhiNaming[from] != phi, phi, "this phi has two values for one predecessor");
      lastPhiNaming[from] = phi;
      if (cfg.isReachable(from)) {
        reachable++;
        requireDefined(reaches(body.operand(phi, i), from, dominators), phi, body.operand(phi, i));
      }
    }
    int block = body.block(phi);
    for (int i = 0; i < cfg.predecessorCount(block); i++) {
      boolean named = lastPhiNaming[cfg.predecessor(block, i)] == phi;
      require(named, phi, "this phi needs a value for each block that branches here");
    }
    boolean noOthers = block != Body.ENTRY && reachable == cfg.predecessorCount(block);
    require(noOthers, phi, "this phi names a block that does not branch here");
  }

  private boolean isBlock(int block) {
    return block >= 0 && block < body.blockCount() && body.last(block) != NONE;
  }

  private boolean reaches(int value, int block, Dominators dominators) {
    int home = body.block(value);
    return home == Body.NO_BLOCK || home == block || dominators.dominates(home, block);
  }

  private void requireDefined(boolean holds, int user, int operand) {
    if (!holds) {
      String name = sources.definedName(body.position(operand));
      throw body.error(user, name + " is used where its definition may not have run");
    }
  }

  private void require(boolean holds, int value, String rule) {
    if (!holds) {
      throw body.error(value, rule);
    }
  }
}
