package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.BranchFacts;
import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Effects;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.fold.Poison;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.transform.CleanControlFlow;
import java.util.BitSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Instruction combining and global value numbering (GVN): one walk down the dominator tree that
 * folds each instruction, merges it with an equal one, forwards loads, and follows constants
 * through branches and phis.
 *
 * <pre>
 *   a = add x, y   =>   a = add x, y
 *   b = add y, x        ret 0
 *   ret sub a, b
 * </pre>
 */
public final class Simplify {
  private static final int ADDRESS_STEPS = 8;
  private static final Set<Op> ABOUT_ADDRESSES = Set.of(Op.ICMP, Op.AND, Op.PTRTOINT, Op.PTR_ADD);

  private static final int ADDRESS_DEPTH = 8;

  private final Body body;
  private final Dominators dominators;
  private final ValueTable values;
  private final Paths paths;
  private final BranchFacts facts;
  private final NumberingBuilder out;
  private @Nullable LoadForwarding loads;

  /**
   * What went into the address of an access in its own block. From there on its promises have held,
   * so it keeps them when it stands for an instruction that makes none.
   */
  private final BitSet addressing = new BitSet();

  private boolean changed;

  private Simplify(Body body) {
    this.body = body;
    dominators = Cfg.of(body).dominators();
    values =
        new ValueTable(body, dominators, body.isLowered() ? new Hoisting(body, dominators) : null);
    paths = new Paths(body, dominators);
    facts = new BranchFacts(dominators, /* comparisons= */ false);
    out = new NumberingBuilder(body);
  }

  public static boolean run(Body body) {
    return new Simplify(body).walk();
  }

  private boolean walk() {
    body.setPhisComplete(true);
    for (int i = 0; i < dominators.cfg().size(); i++) {
      int block = dominators.blockInPreorder(i);
      facts.enter(block);
      if (paths.enter(block)) {
        visitBlock(block);
        paths.leave(block);
      }
    }
    body.setPhisComplete(false);
    if (paths.foundDeadEdge()) {
      // Phis were resolved as if those edges were gone already.
      CleanControlFlow.run(body);
      changed = true;
    }
    return changed;
  }

  private void visitBlock(int block) {
    for (int value = body.first(block); value != NONE; value = body.next(value)) {
      int better = body.is(value, Op.PHI) ? visitPhi(value, block) : visit(value, block);
      if (better != NONE) {
        body.replace(value, better);
        changed = true;
      }
    }
  }

  private int visit(int value, int block) {
    Op op = body.op(value);
    if (op == Op.BRANCH || op == Op.SELECT || op == Op.ZEXT) {
      useDecidedCondition(value, 0);
    } else if ((op == Op.AND || op == Op.OR) && body.type(value) == Type.I1) {
      useDecidedCondition(value, 0);
      useDecidedCondition(value, 1);
    }
    if (op == Op.ASSUME && isIdle(body.operand(value, 0))) {
      body.remove(value);
      changed = true;
      return NONE;
    }
    out.before(value);
    int simpler = out.simplify(value);
    if (simpler != NONE) {
      return simpler;
    }
    if (op == Op.LOAD || op == Op.STORE) {
      noteAddressing(body.operand(value, 0), block, ADDRESS_DEPTH);
      if (loads == null) {
        loads = new LoadForwarding(body, dominators);
      }
      return loads.visit(value, out);
    }
    return number(value, block);
  }

  /** Whether an assumption says nothing, or would keep a stack slot in memory by its address. */
  private boolean isIdle(int assumed) {
    int subject = assumed;
    for (int i = 0; i < ADDRESS_STEPS && ABOUT_ADDRESSES.contains(body.op(subject)); i++) {
      subject = body.operand(subject, 0);
    }
    return body.isConstant(assumed) || body.is(subject, Op.ALLOCA);
  }

  private void noteAddressing(int value, int block, int depth) {
    Op op = body.op(value);
    boolean passesPoison =
        op == Op.PTR_ADD || op == Op.SEXT || op == Op.ZEXT || op.isIntArithmetic();
    if (passesPoison && depth > 0 && body.block(value) == block && !addressing.get(value)) {
      addressing.set(value);
      for (int i = 0; i < body.operandCount(value); i++) {
        noteAddressing(body.operand(value, i), block, depth - 1);
      }
    }
  }

  private void useDecidedCondition(int user, int index) {
    int outcome = facts.outcome(body.operand(user, index));
    if (outcome != BranchFacts.UNKNOWN) {
      body.setOperand(user, index, body.bool(outcome == 1));
      changed = true;
    }
  }

  /** An earlier instruction that can stand for this one, or none. */
  private int number(int value, int block) {
    if ((Effects.of(body, value) & ~(Effect.GUARDED | Effect.CONVERGENT)) != 0
        || body.is(value, Op.ALLOCA)
        || body.type(value).isVoid()) {
      return NONE;
    }
    int earlier = values.findOrAdd(value, block);
    if (earlier != NONE) {
      body.setFlags(
          earlier, body.flags(earlier) & (addressing.get(earlier) ? -1 : body.flags(value)));
    }
    return earlier;
  }

  private int visitPhi(int phi, int block) {
    int only = NONE;
    boolean undefined = false;
    for (int i = body.operandCount(phi) - 1; i >= 0; i--) {
      int incoming = body.operand(phi, i);
      if (incoming == phi
          || incoming == only
          || !paths.isTaken(body.incomingBlock(phi, i), block)) {
        continue;
      }
      if (body.is(incoming, Op.UNDEF)) {
        undefined = true;
      } else if (only == NONE) {
        only = incoming;
      } else {
        return values.findOrAdd(phi, block);
      }
    }
    if (only == NONE) {
      return body.undef(body.type(phi));
    }
    // In a dead cycle with two entries, a value from further on may be made from the phi itself.
    if (!(undefined ? isDefinedAbove(only, block) : paths.hasPassed(body.block(only)))) {
      return NONE;
    }
    if (!undefined) {
      return only;
    }
    // Not in this block, where the search for the end of the phis would be quadratic.
    out.before(body.last(dominators.parent(block)));
    return Poison.inPlaceOfUndef(out, only);
  }

  private boolean isDefinedAbove(int value, int block) {
    int home = body.block(value);
    return home == Body.NO_BLOCK || (home != block && dominators.dominates(home, block));
  }

  /** Numbers what the rules build, as the walk does with what was there. */
  private final class NumberingBuilder extends FoldingBuilder {
    NumberingBuilder(Body body) {
      super(body);
    }

    @Override
    public int add(int instruction) {
      int value = super.add(instruction);
      int earlier = value == instruction ? number(value, block()) : NONE;
      if (earlier == NONE) {
        return value;
      }
      body.replace(value, earlier);
      return earlier;
    }
  }
}
