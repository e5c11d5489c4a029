package dev.heddle.transform;

import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.KnownBits;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;

/** Simplifies terminators one by one. Phis keep their entries for the edges that go. */
final class KnownBranches {
  private KnownBranches() {}

  static boolean fold(Body body) {
    boolean changed = false;
    for (int block = 0; block < body.blockCount(); block++) {
      if (body.successorCount(block) > 0 && !body.is(body.last(block), Op.JUMP)) {
        changed |= fold(body, block);
      }
    }
    return changed;
  }

  private static boolean fold(Body body, int block) {
    int terminator = body.last(block);
    int target = ControlFlow.taken(body, terminator, body, body.operand(terminator, 0));
    if (target == NO_BLOCK) {
      target = onlyLiveTarget(body, block);
    }
    if (target != NO_BLOCK) {
      ControlFlow.replaceWithJump(body, block, target);
      return true;
    }
    return body.is(terminator, Op.SWITCH) && shrinkSwitch(body, block);
  }

  /** The one block that all edges lead to, but for those that the program promises not to take. */
  private static int onlyLiveTarget(Body body, int block) {
    int found = NO_BLOCK;
    for (int i = body.successorCount(block) - 1; i >= 0; i--) {
      int successor = body.successor(block, i);
      if (successor != found && !isDeadEnd(body, successor)) {
        if (found != NO_BLOCK) {
          return NO_BLOCK;
        }
        found = successor;
      }
    }
    return found == NO_BLOCK ? body.successor(block, 0) : found;
  }

  private static boolean isDeadEnd(Body body, int block) {
    return body.is(Markers.skip(body, body.first(block)), Op.UNREACHABLE);
  }

  /**
   * Drops the cases that cannot happen or that the default can serve, and makes a branch of a
   * single case.
   */
  private static boolean shrinkSwitch(Body body, int block) {
    int terminator = body.last(block);
    int edges = body.operandCount(terminator);
    for (int i = edges - 1; i > 0 && isDeadEnd(body, body.successor(block, 0)); i--) {
      body.setSuccessor(block, 0, body.successor(block, i));
    }
    int chooser = body.operand(terminator, 0);
    long impossible =
        body.type(chooser).bits() <= Long.SIZE ? ~KnownBits.possibleOnes(body, chooser) : 0;
    for (int i = edges - 1; i > 0; i--) {
      int successor = body.successor(block, i);
      if (successor == body.successor(block, 0)
          || isDeadEnd(body, successor)
          || (body.immediate(body.operand(terminator, i)) & impossible) != 0) {
        body.removeEdge(terminator, i);
      }
    }
    if (body.operandCount(terminator) != 2) {
      return body.operandCount(terminator) != edges;
    }
    Builder builder = new FoldingBuilder(body);
    builder.before(terminator);
    int equal =
        builder.compare(Condition.EQ, body.operand(terminator, 0), body.operand(terminator, 1));
    int match = body.successor(block, 1);
    int otherwise = body.successor(block, 0);
    ControlFlow.reopen(body, block).branch(equal, match, otherwise);
    return true;
  }
}
