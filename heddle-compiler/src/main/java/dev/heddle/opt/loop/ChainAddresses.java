package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Linear;
import dev.heddle.analysis.Linear.Widening;
import dev.heddle.analysis.Uses;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.LongIntMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Straight-line strength reduction: in a loop, computes {@code &p[i + n]} and {@code &p[(k + 1) * n
 * + j]} from the address of an earlier access, by adding a stride that is worked out before the
 * loop.
 *
 * <pre>
 *   a = p + 4 * i         =>   a = p + 4 * i
 *   b = p + 4 * (i + n)        b = a + stride
 * </pre>
 */
public final class ChainAddresses {
  /** How many earlier addresses each one is compared with. */
  private static final int REACH = 8;

  private static final int DEPTH = 4;
  private static final int LARGEST_FACTOR = 1 << 12;

  /** An address whose index is a signed word. */
  private record Element(int address, Linear.Form form) {}

  /** One index exceeds another by {@code times * stride}. */
  private record Distance(int stride, long times) {}

  private final LoopNest nest;
  private final Body body;
  private final Builder out;
  private final Linear linear;
  private final int[] uses;
  private final LongIntMap strides = new LongIntMap();
  private final List<Element> computed = new ArrayList<>();

  /** Only an access proves that its index did not overflow. */
  private final List<Element> accessed = new ArrayList<>();

  private boolean changed;

  private ChainAddresses(LoopNest nest) {
    this.nest = nest;
    body = nest.body();
    out = new FoldingBuilder(body);
    linear = new Linear(body);
    uses = Uses.counts(body);
  }

  public static boolean run(Body body) {
    boolean indexes = body.mayContain(Op.PHI) && body.mayContain(Op.PTR_ADD);
    LoopNest nest = indexes ? LoopNest.establish(body) : null;
    if (nest == null) {
      return false;
    }
    ChainAddresses pass = new ChainAddresses(nest);
    for (int loop : nest.innerFirst()) {
      pass.strides.clear();
      for (int i = 0; i < nest.loops().blockCount(loop); i++) {
        int block = nest.loops().block(loop, i);
        if (nest.loops().loopOf(block) == loop) {
          pass.visit(loop, block);
        }
      }
    }
    return pass.changed;
  }

  private void visit(int loop, int block) {
    computed.clear();
    accessed.clear();
    for (int value = body.first(block); value != NONE; value = body.next(value)) {
      if (body.is(value, Op.LOAD) || body.is(value, Op.STORE)) {
        noteAccess(Addresses.base(body, body.operand(value, 0)));
      } else if (body.is(value, Op.PTR_ADD) && !body.isConstant(linear.right(value))) {
        Element element = element(value);
        if (element != null) {
          computed.add(chained(loop, element));
        }
      }
    }
  }

  private void noteAccess(int address) {
    for (int i = computed.size() - 1; i >= Math.max(0, computed.size() - REACH); i--) {
      if (computed.get(i).address() == address) {
        accessed.add(computed.remove(i));
        return;
      }
    }
  }

  /** ptxas keeps the addresses of other spaces in one word, where an index costs no more. */
  private @Nullable Element element(int address) {
    AddressSpace space = body.type(address).space();
    if (space != AddressSpace.GLOBAL && space != AddressSpace.GENERIC) {
      return null;
    }
    Linear.Form form = linear.of(address);
    boolean suits =
        form.widening() == Widening.SIGNED
            && body.type(form.index()) == Type.I32
            && form.scale() > 0
            && form.scale() <= LARGEST_FACTOR;
    return suits ? new Element(address, form) : null;
  }

  /** Nothing is gained where another address needs the same offset. */
  private Element chained(int loop, Element element) {
    int offset = body.operand(element.address(), 1);
    int oldest = uses[offset] == 1 ? Math.max(0, accessed.size() - REACH) : accessed.size();
    for (int i = accessed.size() - 1; i >= oldest; i--) {
      Element earlier = accessed.get(i);
      Linear.Form a = element.form();
      Linear.Form b = earlier.form();
      boolean sameArray =
          a.base() == b.base() && a.scale() == b.scale() && a.constant() == b.constant();
      Distance distance = sameArray ? distance(a.index(), b.index(), DEPTH) : null;
      if (distance != null && nest.isInvariant(loop, distance.stride())) {
        body.setOperand(element.address(), 0, earlier.address());
        body.setOperand(element.address(), 1, bytes(loop, distance, a.scale()));
        body.setFlags(element.address(), 0);
        changed = true;
        break;
      }
    }
    return element;
  }

  private int bytes(int loop, Distance distance, long size) {
    int factor = (int) (distance.times() * size);
    long key = LongIntMap.key(distance.stride(), factor);
    if (strides.get(key) == NONE) {
      out.before(body.last(nest.preheader(loop)));
      strides.put(
          key, out.binaryWith(Op.MUL, out.resize(distance.stride(), Type.I64, true), factor));
    }
    return strides.get(key);
  }

  /** How far {@code a} is from {@code b}, by arithmetic that cannot overflow; or null. */
  private @Nullable Distance distance(int a, int b, int depth) {
    if (depth == 0 || !body.hasAll(a, Flag.NSW)) {
      return null;
    }
    Op op = body.op(a);
    if (op == Op.SUB) {
      return body.operand(a, 0) == b ? new Distance(body.operand(a, 1), -1) : null;
    }
    for (int side = 0; side < 2 && (op == Op.ADD || op == Op.MUL); side++) {
      int shared = body.operand(a, side);
      int rest = body.operand(a, 1 - side);
      if (op == Op.ADD && shared == b) {
        return new Distance(rest, 1);
      }
      int restOfB = body.hasAll(b, Flag.NSW) ? linear.otherOperand(b, op, shared) : NONE;
      if (restOfB != NONE) {
        return op == Op.ADD ? distance(rest, restOfB, depth - 1) : rows(shared, rest, restOfB);
      }
    }
    return null;
  }

  /** The distance between the starts of two rows whose numbers differ by a constant. */
  private @Nullable Distance rows(int length, int a, int b) {
    long times = linear.constantPart(a, Widening.SIGNED) - linear.constantPart(b, Widening.SIGNED);
    boolean related =
        linear.variablePart(a, Widening.SIGNED) == linear.variablePart(b, Widening.SIGNED);
    return related && Math.abs(times) <= LARGEST_FACTOR ? new Distance(length, times) : null;
  }
}
