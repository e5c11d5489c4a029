package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Aliases;
import dev.heddle.analysis.Alignments;
import dev.heddle.analysis.Effects;
import dev.heddle.analysis.Loops;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.IntList;

/**
 * Loop-invariant code motion (LICM): moves arithmetic and loads that give the same in every
 * iteration to before their loop.
 *
 * <pre>
 *   for (...)         =>   t = x * y;
 *     a[i] = x * y;        for (...) a[i] = t;
 * </pre>
 */
public final class HoistInvariants {
  /** Loads stay in a loop with more writes than this, since each is compared with them all. */
  private static final int MOST_WRITES = 64;

  private static final int NO_WRAP = Flag.NSW | Flag.NUW;

  private final LoopNest nest;
  private final Body body;
  private final Aliases aliases;
  private final Alignments alignments;
  private final IntList writes = new IntList();
  private boolean waits;
  private boolean mayStop;
  private boolean changed;

  private HoistInvariants(LoopNest nest) {
    this.nest = nest;
    body = nest.body();
    aliases = new Aliases(body);
    alignments = new Alignments(aliases.origins());
  }

  public static boolean run(Body body) {
    LoopNest nest = LoopNest.establish(body);
    if (nest == null) {
      return false;
    }
    HoistInvariants pass = new HoistInvariants(nest);
    for (int loop : nest.innerFirst()) {
      pass.hoistFrom(loop);
    }
    return pass.changed;
  }

  private void hoistFrom(int loop) {
    Loops loops = nest.loops();
    findWrites(loop);
    int lastSure = nest.lastSureBlock(loop);
    int preheader = nest.preheader(loop);
    for (int i = 0; i < loops.blockCount(loop); i++) {
      int block = loops.block(loop, i);
      boolean sure = loops.dominators().dominates(block, lastSure);
      int value = loops.loopOf(block) == loop ? body.firstAfterPhis(block) : NONE;
      while (value != NONE) {
        int next = body.next(value);
        if (hasInvariantOperands(loop, value) && mayMove(value, sure)) {
          if (sure) {
            body.place(value, preheader, body.last(preheader));
            body.setFlags(value, body.flags(value) & (mayStop ? ~Flag.DEFINED : -1));
          } else {
            // Its users stay guarded, so it may be poison here. Addresses need these promises.
            int promises = body.op(value).isIntArithmetic() ? body.flags(value) & NO_WRAP : 0;
            body.speculate(value, preheader);
            body.setFlags(value, body.flags(value) | promises);
          }
          changed = true;
        } else {
          changed |= regroup(loop, value);
        }
        value = next;
      }
    }
  }

  /** Makes {@code (x + a) + b} into {@code x + (a + b)}, where only x varies. */
  private boolean regroup(int loop, int sum) {
    Op op = body.op(sum);
    if ((op != Op.ADD && op != Op.PTR_ADD) || !mayLoseFlags(sum)) {
      return false;
    }
    int inner = body.operand(sum, 0);
    int outer = body.operand(sum, 1);
    if (!body.is(inner, op) || !mayLoseFlags(inner) || !isFixedVariable(loop, outer)) {
      return false;
    }
    int side = op == Op.ADD && isFixedVariable(loop, body.operand(inner, 1)) ? 1 : 0;
    if (!isFixedVariable(loop, body.operand(inner, side))) {
      return false;
    }
    Builder builder = new Builder(body);
    builder.before(body.last(nest.preheader(loop)));
    body.setOperand(sum, side, builder.binary(op, body.operand(inner, side), outer));
    body.setOperand(sum, 1 - side, body.operand(inner, 1 - side));
    body.setFlags(sum, 0);
    return true;
  }

  /** A narrow index needs its promise not to wrap, to be taken apart once it is widened. */
  private boolean mayLoseFlags(int sum) {
    return body.type(sum).isScalar() && (body.type(sum).bits() == 64 || body.flags(sum) == 0);
  }

  /** Constants are left where they are, for the address to absorb. */
  private boolean isFixedVariable(int loop, int value) {
    return nest.isInvariant(loop, value) && !body.isConstant(value);
  }

  private void findWrites(int loop) {
    writes.clear();
    waits = false;
    mayStop = false;
    for (int i = 0; i < nest.loops().blockCount(loop); i++) {
      int block = nest.loops().block(loop, i);
      for (int value = body.first(block); value != body.last(block); value = body.next(value)) {
        int effects = Effects.of(body, value);
        mayStop |= Effects.mayStop(body, value);
        waits |= (effects & Effect.VOLATILE) != 0 && (effects & Effect.READS) != 0;
        if ((effects & (Effect.WRITES | Effect.ORDERS)) != 0) {
          writes.add(value);
        }
      }
    }
  }

  private boolean hasInvariantOperands(int loop, int value) {
    for (int i = body.operandCount(value) - 1; i >= 0; i--) {
      if (!nest.isInvariant(loop, body.operand(value, i))) {
        return false;
      }
    }
    return true;
  }

  /** {@code sure} says that the first iteration would have reached the instruction. */
  private boolean mayMove(int value, boolean sure) {
    int effects = Effects.of(body, value);
    if (body.is(value, Op.LOAD) && Access.isPlain(body.immediate(value))) {
      boolean harmless = (sure && !mayStop) || isAlwaysReadable(value);
      return harmless && !readsKernelArgument(value) && isUnchanged(value);
    }
    // A division is guarded, but a GPU does not trap on it.
    return effects == Effect.NONE || (sure && body.op(value).isIntArithmetic());
  }

  /**
   * An instruction reads those straight from constant memory, so hoisting only takes a register.
   */
  private boolean readsKernelArgument(int load) {
    int base = Addresses.base(body, body.operand(load, 0));
    return body.function().isKernel()
        && body.is(base, Op.PARAM)
        && aliases.origins().isOnStack(base);
  }

  /** A loop that polls memory may be waiting for another thread to write what it then loads. */
  private boolean isUnchanged(int load) {
    if (aliases.readsConstantMemory(load)) {
      return true;
    }
    if (writes.size() > MOST_WRITES
        || (waits && !aliases.origins().isPrivate(body.operand(load, 0)))) {
      return false;
    }
    for (int i = 0; i < writes.size(); i++) {
      if (aliases.mayWrite(writes.get(i), load)) {
        return false;
      }
    }
    return true;
  }

  /** Reading what another thread may write would add a race, so variables must be constant. */
  private boolean isAlwaysReadable(int load) {
    int pointer = body.operand(load, 0);
    int base = Addresses.base(body, pointer);
    AddressSpace space = body.type(pointer).space();
    boolean readable =
        body.payload(base) instanceof Variable variable
            ? !variable.isDeclaration()
                && aliases.readsConstantMemory(load)
                && (space == AddressSpace.GENERIC || space == variable.space())
            : space == body.type(base).space();
    return readable
        && Addresses.isInside(body, pointer, body.type(load).storeSize())
        && body.alignment(load) <= alignments.of(pointer);
  }
}
