package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.ENTRY;
import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Linear;
import dev.heddle.analysis.Linear.Widening;
import dev.heddle.analysis.Loops;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.opt.Costs;
import dev.heddle.opt.loop.AddressTerms.Distance;
import dev.heddle.target.AddressSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Strength reduction of 64-bit addresses. Accesses that lie a constant and a multiple of one stride
 * apart share a base, and a base that follows a loop's counters becomes a pointer that steps. ptxas
 * can do neither, since PTX does not say that a 32-bit index never wraps.
 *
 * <pre>
 *   for (i = 0; i != m; i += 2) {        q = &amp;p[j];
 *     x = p[i * n + j];             =>   for (i = 0; i != m; i += 2, q += 2 * n) {
 *     y = p[(i + 1) * n + j + 1];          x = q[0]; y = (q + n)[1];
 *   }                                    }
 * </pre>
 */
public final class RebaseAddresses {
  /** How many of the last used bases stay on offer, and with how many an address is compared. */
  private static final int RECENT = 16;

  private static final int COMPARED = 4;
  private static final int LONGEST_CHAIN = 8;

  /** An access that takes its address from a base. It is proven if the base's own has run. */
  private record Follower(int access, Distance distance, boolean proven) {}

  /** The address of an access, less its last constant, and the accesses that can share it. */
  private static final class Base {
    final int access;
    final int address;
    final int array;
    final List<Follower> followers = new ArrayList<>();
    @Nullable WideAddress wide;
    int unproven;

    Base(int access, int address, int array) {
      this.access = access;
      this.address = address;
      this.array = array;
    }
  }

  private final Body body;
  private final @Nullable LoopNest nest;
  private final @Nullable LoopPointers pointers;
  private final Dominators dominators;
  private final Loops loops;
  private final Builder out;
  private final Linear linear;
  private final AddressTerms terms;
  private final List<Base> bases = new ArrayList<>();
  private final List<Base> recent = new ArrayList<>();

  private boolean changed;

  private RebaseAddresses(Body body) {
    this.body = body;
    nest = LoopNest.establish(body);
    dominators = Cfg.of(body).dominators();
    loops = dominators.loops();
    out = new FoldingBuilder(body);
    linear = new Linear(body);
    terms = new AddressTerms(body);
    pointers = nest == null ? null : new LoopPointers(nest, out);
  }

  public static boolean run(Body body) {
    if (!body.mayContain(Op.PTR_ADD)) {
      return false;
    }
    RebaseAddresses pass = new RebaseAddresses(body);
    body.setPhisComplete(true);
    for (int i = 0; i < pass.loops.blockCount(Loops.NO_LOOP); i++) {
      int block = pass.loops.block(Loops.NO_LOOP, i);
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (body.op(value).form() == Op.Form.MEMORY) {
          pass.visit(value);
        }
      }
    }
    body.setPhisComplete(false);
    for (Base base : pass.bases) {
      if (base.wide != null && !pass.isWorthWidening(base, base.wide)) {
        base.wide = null;
      }
    }
    pass.bases.forEach(pass::rewrite);
    return pass.changed;
  }

  /** ptxas keeps the addresses of other spaces in one word, and takes those apart by itself. */
  private void visit(int access) {
    int address = Addresses.base(body, body.operand(access, 0));
    AddressSpace space = body.type(address).space();
    if (!body.is(address, Op.PTR_ADD)
        || body.type(address) != body.type(body.operand(access, 0))
        || body.type(address).bits() != Long.SIZE
        || (space != AddressSpace.GLOBAL && space != AddressSpace.GENERIC)) {
      return;
    }
    int array = address;
    for (int i = 0; i < LONGEST_CHAIN && body.is(array, Op.PTR_ADD); i++) {
      array = linear.left(array);
    }
    Base base = follow(access, address, array);
    if (base == null) {
      base = new Base(access, address, array);
      base.wide = widen(access, address);
      bases.add(base);
    }
    recent.remove(base);
    recent.addFirst(base);
    if (recent.size() > RECENT) {
      recent.removeLast();
    }
  }

  /** Joins an access to the base that is cheapest to reach it from, and returns that; or null. */
  private @Nullable Base follow(int access, int address, int array) {
    Base best = null;
    Follower follower = null;
    for (int i = 0, compared = 0; i < recent.size() && compared < COMPARED; i++) {
      Base base = recent.get(i);
      boolean sameLoop = loopOf(base.access) == loopOf(access);
      if (base.array != array || !(sameLoop || isAfterSteps(base, access))) {
        continue;
      }
      compared++;
      Follower found = relate(base, access, address);
      boolean constant = found != null && found.distance.stride() == NONE;
      if (constant || (found != null && best == null && sameLoop && takesWork(access, address))) {
        best = base;
        follower = found;
      }
      if (constant) {
        break;
      }
    }
    if (best != null && follower != null) {
      best.followers.add(follower);
      best.unproven += follower.proven || isFarBelow(best, access) ? 0 : 1;
    }
    return best;
  }

  /** Whether a base above a branch would hold its registers long, for just one more access. */
  private boolean isFarBelow(Base base, int access) {
    return base.wide != null
        && !base.wide.steps()
        && base.followers.size() == 1
        && dominators.depth(body.block(access)) - dominators.depth(base.wide.scope())
            > Costs.HOISTING_REACH;
  }

  /** Whether an access goes on where a loop's pointer has stopped, as its last iterations do. */
  private boolean isAfterSteps(Base base, int access) {
    return base.wide != null
        && base.wide.steps()
        && loops.parent(loopOf(base.access)) == loopOf(access);
  }

  private @Nullable Follower relate(Base base, int access, int address) {
    int block = body.block(access);
    boolean proven = dominators.dominates(body.block(base.access), block);
    WideAddress wide = proven ? null : base.wide;
    if (!proven && (wide == null || !dominators.dominates(wide.scope(), block))) {
      return null;
    }
    Distance distance = terms.between(base.address, address, wide == null ? null : wide::isGiven);
    return distance == null ? null : new Follower(access, distance, proven);
  }

  /** Whether an address costs more where it is used than the one multiply-add from a base. */
  private boolean takesWork(int access, int address) {
    Linear.Form form = linear.of(address);
    return loopOf(address) == loopOf(access)
        && (body.is(form.base(), Op.PTR_ADD) || linear.distributes(form.index(), Widening.NONE));
  }

  /** The form in which a base also serves accesses that may run without its own; or null. */
  private @Nullable WideAddress widen(int access, int address) {
    int loop = loopOf(access);
    if (nest != null && loop != Loops.NO_LOOP && loopOf(address) == loop) {
      IntPredicate invariant = value -> !loops.contains(loop, body.block(value));
      WideAddress stepping =
          new WideAddress(
              out, address, invariant, nest.preheader(loop), nest.header(loop), nest.latch(loop));
      if (stepping.isPossible() && loops.depth(loop) <= LoopNest.DEEPEST) {
        return stepping;
      }
    }
    int block = body.block(access);
    if (block == ENTRY || loops.loopOf(dominators.parent(block)) != loop) {
      return null;
    }
    IntPredicate earlier = value -> body.block(value) != block;
    WideAddress lifted =
        new WideAddress(out, address, earlier, dominators.parent(block), NO_BLOCK, NO_BLOCK);
    return lifted.isPossible() ? lifted : null;
  }

  private boolean isWorthWidening(Base base, WideAddress wide) {
    return (pointers != null && wide.steps())
        ? pointers.admit(loopOf(base.access), wide, base.unproven > 0)
        : base.unproven > wide.work() * Costs.FOLLOWERS_FOR_WIDE_OPERATION;
  }

  private void rewrite(Base base) {
    int pointer = base.address;
    if (base.wide != null) {
      boolean many = pointers != null && pointers.areMany(loopOf(base.access));
      boolean leads =
          base.unproven == 0 && base.wide.alwaysPasses(body.block(base.access), dominators);
      pointer = base.wide.build(many, leads);
    } else if (pointers != null) {
      pointer = pointers.fromRowStart(base.access, base.address);
    }
    repoint(base.access, pointer, Distance.ZERO);
    if (!base.followers.isEmpty()) {
      rewriteFollowers(base, pointer);
    }
  }

  private void rewriteFollowers(Base base, int pointer) {
    boolean many = base.followers.size() > Costs.FEW_ROWS;
    Follower previous = null;
    int previousRow = NONE;
    for (Follower follower : base.followers) {
      if (!(follower.proven || base.wide != null) || (!many && onlySavesRegisters(follower))) {
        continue;
      }
      int from = pointer;
      Distance distance = follower.distance;
      if (previous != null && goesOnFrom(previous, follower)) {
        from = previousRow;
        distance = distance.less(previous.distance.times());
      } else if (pointers != null && loopOf(follower.access) != loopOf(base.access)) {
        from = pointers.afterLoop(loopOf(base.access), pointer, follower.access);
      }
      int row = repoint(follower.access, from, distance);
      if (follower.distance.stride() != NONE) {
        previous = follower;
        previousRow = row;
      }
    }
  }

  /**
   * Whether a row is best reached from an earlier one. Each multiple of a 64-bit stride would take
   * two registers of its own, whereas one instruction multiplies a 32-bit stride and adds it.
   */
  private boolean goesOnFrom(Follower earlier, Follower follower) {
    return follower.distance.widening() == Widening.NONE
        && follower.distance.stride() == earlier.distance.stride()
        && follower.distance.times() >= earlier.distance.times()
        && loopOf(follower.access) == loopOf(earlier.access)
        && dominators.dominates(body.block(earlier.access), body.block(follower.access));
  }

  /** Whether its address is one step from a pointer that was computed before the loop. */
  private boolean onlySavesRegisters(Follower follower) {
    int address = Addresses.base(body, body.operand(follower.access, 0));
    int start = linear.left(address);
    if (follower.distance.stride() == NONE
        || !body.is(start, Op.PTR_ADD)
        || loopOf(start) == loopOf(address)) {
      return false;
    }
    int index = linear.of(address).index();
    return !body.is(index, Op.MUL) || loopOf(index) != loopOf(address);
  }

  /** Returns the new address without its constant. */
  private int repoint(int access, int base, Distance distance) {
    if (distance.stride() == NONE && Addresses.base(body, body.operand(access, 0)) == base) {
      return base;
    }
    changed = true;
    out.before(access);
    int pointer = base;
    if (distance.stride() != NONE) {
      int stride = out.resize(distance.stride(), Type.I64, distance.widening().isSigned());
      pointer = out.pointerAdd(base, out.binaryWith(Op.MUL, stride, distance.times()), 0);
    }
    long bytes = distance.bytes() + Addresses.offset(body, body.operand(access, 0));
    body.setOperand(access, 0, out.pointerAt(pointer, bytes));
    return pointer;
  }

  private int loopOf(int instruction) {
    return loops.loopOf(body.block(instruction));
  }
}
