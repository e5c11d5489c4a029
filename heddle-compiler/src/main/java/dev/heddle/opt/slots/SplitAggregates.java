package dev.heddle.opt.slots;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.IntList;
import java.util.Arrays;

/**
 * Scalarisation of aggregates: makes one load, store, select or phi for each scalar or vector in an
 * array or struct.
 *
 * <pre>
 *   v = load {i32, float} p   =>   a = load i32 p
 *                                  b = load float p + 4
 *                                  v = build a, b
 * </pre>
 */
public final class SplitAggregates {
  /** Larger values are copied by a loop, which lowering makes. */
  private static final int MOST_SCALARS = 256;

  private final Body body;
  private final Builder builder;

  /** Pairs of a phi and the value that is built from the phis of its parts. */
  private final IntList phis = new IntList();

  /** The phis of those parts, in order. */
  private final IntList parts = new IntList();

  private int nextPart;

  private SplitAggregates(Body body) {
    this.body = body;
    builder = new FoldingBuilder(body);
  }

  public static boolean run(Body body) {
    return body.mayHaveUnusualTypes() && new SplitAggregates(body).splitAll();
  }

  private boolean splitAll() {
    boolean changed = false;
    for (int value = body.mayContain(Op.ALLOCA) ? body.valueCount() - 1 : NONE;
        value != NONE;
        value--) {
      if (body.is(value, Op.STORE) && copiesFixedArray(value)) {
        copyAtOnce(value);
        changed = true;
      }
    }
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (isSplittable(value)) {
          split(value);
          changed = true;
        }
      }
    }
    for (int i = 0; i < phis.size(); i += 2) {
      fillParts(phis.get(i));
      body.replace(phis.get(i), phis.get(i + 1));
    }
    return changed;
  }

  /** Whether a store fills a slot with a constant or with a parameter, which may stand for it. */
  private boolean copiesFixedArray(int store) {
    int load = body.operand(store, 1);
    if (!body.type(load).isAggregate()
        || !body.is(load, Op.LOAD)
        || !body.is(body.operand(store, 0), Op.ALLOCA)
        || !Access.isPlain(body.immediate(load))
        || !Access.isPlain(body.immediate(store))) {
      return false;
    }
    int source = Addresses.base(body, body.operand(load, 0));
    return body.payload(source) instanceof Variable variable
        ? variable.isConstant() || variable.space() == AddressSpace.CONSTANT
        : body.is(source, Op.PARAM)
            && body.declaration(source).byValue() != null
            && Markers.skip(body, body.next(load)) == store;
  }

  private void copyAtOnce(int store) {
    int load = body.operand(store, 1);
    long access = Access.copy(body.alignment(store), body.alignment(load));
    builder.before(store);
    int size = builder.i64(body.type(load).size());
    builder.instruction(
        Op.MEMCPY, Type.VOID, 0, access, null, body.operand(store, 0), body.operand(load, 0), size);
    body.remove(store);
  }

  private boolean isSplittable(int value) {
    return switch (body.op(value)) {
      case PHI, SELECT -> isSmallAggregate(value);
      case LOAD -> isSmallAggregate(value) && Access.isPlain(body.immediate(value));
      case STORE ->
          isSmallAggregate(body.operand(value, 1)) && Access.isPlain(body.immediate(value));
      default -> false;
    };
  }

  private boolean isSmallAggregate(int value) {
    return body.type(value).isAggregate() && body.type(value).scalarCount() <= MOST_SCALARS;
  }

  private void split(int value) {
    builder.before(value);
    switch (body.op(value)) {
      case LOAD -> body.replace(value, load(value, body.type(value), 0));
      case SELECT ->
          body.replace(value, select(value, body.operand(value, 1), body.operand(value, 2)));
      case STORE -> {
        store(value, body.operand(value, 1), 0);
        body.remove(value);
      }
      default -> {
        builder.moveTo(body.block(value), body.firstAfterPhis(body.block(value)));
        phis.add(value);
        phis.add(phi(value, body.type(value)));
      }
    }
  }

  private int load(int whole, Type type, long offset) {
    if (!type.isAggregate()) {
      return builder.load(type, address(whole, offset), access(whole, offset), body.flags(whole));
    }
    int[] elements = new int[(int) type.count()];
    Arrays.setAll(elements, i -> load(whole, type.element(i), offset + type.offset(i)));
    return builder.build(type, elements);
  }

  private void store(int whole, int value, long offset) {
    Type type = body.type(value);
    if (!type.isAggregate()) {
      builder.store(address(whole, offset), value, access(whole, offset));
      return;
    }
    for (int i = 0; i < type.count(); i++) {
      store(whole, builder.extract(value, i), offset + type.offset(i));
    }
  }

  private int address(int whole, long offset) {
    return builder.pointerAt(body.operand(whole, 0), offset);
  }

  private long access(int whole, long offset) {
    return Access.aligned(Access.alignmentAt(body.alignment(whole), offset));
  }

  private int select(int whole, int a, int b) {
    Type type = body.type(a);
    if (!type.isAggregate()) {
      return builder.select(body.operand(whole, 0), a, b);
    }
    int[] elements = new int[(int) type.count()];
    Arrays.setAll(elements, i -> select(whole, builder.extract(a, i), builder.extract(b, i)));
    return builder.build(type, elements);
  }

  private int phi(int whole, Type type) {
    if (!type.isAggregate()) {
      parts.add(builder.phi(body.block(whole), type, body.operandCount(whole)));
      return parts.last();
    }
    int[] elements = new int[(int) type.count()];
    Arrays.setAll(elements, i -> phi(whole, type.element(i)));
    return builder.build(type, elements);
  }

  private void fillParts(int whole) {
    int firstPart = nextPart;
    for (int i = 0; i < body.operandCount(whole); i++) {
      nextPart = firstPart;
      builder.before(body.last(body.incomingBlock(whole, i)));
      addEntries(body.operand(whole, i));
    }
  }

  private void addEntries(int value) {
    Type type = body.type(value);
    if (!type.isAggregate()) {
      body.addEdge(parts.get(nextPart++), value, builder.block());
      return;
    }
    for (int i = 0; i < type.count(); i++) {
      addEntries(builder.extract(value, i));
    }
  }
}
