package dev.heddle.expand;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Uses;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.target.AddressSpace;
import java.util.BitSet;

/**
 * Turns CUDA's {@code __builtin_assume(__isShared(p))} and its kin into a cast of the pointer to
 * that space and back, from which address space inference learns.
 */
final class AssumedSpaces {

  private final IrModule module;
  private final Body body;
  private final Uses uses;
  private final Dominators dominators;
  private final int[] order;
  private final BitSet assumed = new BitSet();

  private AssumedSpaces(IrModule module, Body body) {
    this.module = module;
    this.body = body;
    uses = new Uses(body);
    dominators = Cfg.of(body).dominators();
    order = new int[body.valueCount()];
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        order[value] = order[body.previous(value)] + 1;
      }
    }
  }

  static void run(IrModule module, Body body) {
    AssumedSpaces spaces = null;
    for (int value = 1, count = body.valueCount(); value < count; value++) {
      if (body.is(value, Op.ASSUME) && body.is(body.operand(value, 0), Op.INTRINSIC)) {
        spaces = spaces == null ? new AssumedSpaces(module, body) : spaces;
        spaces.apply(value, body.operand(value, 0));
        body.remove(value);
      }
    }
  }

  /** Only a pointer's first assumption counts, so that its users are visited once. */
  private void apply(int assumption, int test) {
    AddressSpace space = body.payload(test) instanceof Intrinsic asked ? asked.testedSpace() : null;
    int pointer = space == null ? NONE : body.operand(test, 0);
    if (space == null
        || space == AddressSpace.SHARED_CLUSTER
        || assumed.get(pointer)
        || body.is(pointer, Op.SPACE_CAST)) {
      return;
    }
    assumed.set(pointer);
    Builder b = new Builder(body);
    b.before(assumption);
    int specific = b.cast(Op.SPACE_CAST, pointer, module.pointer(space));
    int generic = b.cast(Op.SPACE_CAST, specific, body.type(pointer));
    for (int i = 0; i < uses.count(pointer); i++) {
      int user = uses.user(pointer, i);
      for (int k = follows(user, assumption) ? body.operandCount(user) - 1 : -1; k >= 0; k--) {
        if (body.operand(user, k) == pointer) {
          body.setOperand(user, k, generic);
        }
      }
    }
  }

  private boolean follows(int user, int assumption) {
    int home = body.block(assumption);
    return body.block(user) == home
        ? order[user] > order[assumption]
        : dominators.dominates(home, body.block(user));
  }
}
