package dev.heddle.lower.atomic;

import dev.heddle.ir.Access;
import dev.heddle.ir.AtomicOp;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Floats;
import dev.heddle.rewrite.Transfers;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Ordering;
import dev.heddle.transform.ControlFlow;

/**
 * Exact atomic sums of floats. {@code atom.add.f32} flushes subnormals in global memory and keeps
 * them in shared memory, whatever the function asks for. Only a tiny operand can tell:
 *
 * <pre>
 *   if (|v| &gt;= 2^-100) old = atom.add.f32(p, v)
 *   else { old = read(p); if (old + v has other bits) old = compare-and-swap loop }
 * </pre>
 */
final class FloatSums {
  /** From here up, a subnormal in memory is lost in rounding, and the sum is not subnormal. */
  private static final int LEAST_SAFE_EXPONENT = -100;

  private FloatSums() {}

  /** Whether an atomicrmw is a sum that the bare instruction may get wrong. */
  static boolean isInexact(Body body, int update) {
    AtomicOp operation = Access.operation(body.immediate(update));
    boolean flushes = body.function().hasAny(Attribute.FLUSH_F32);
    return (operation == AtomicOp.FADD || operation == AtomicOp.FSUB)
        && body.type(update) == Type.FLOAT
        && Transfers.space(body, update) != (flushes ? AddressSpace.GLOBAL : AddressSpace.SHARED);
  }

  /** Builds such a sum with the given accesses for a load and an atom. Returns the old value. */
  static int exact(Builder b, int update, long load, long atom) {
    Body body = b.body();
    AtomicOp operation = Access.operation(body.immediate(update));
    int pointer = body.operand(update, 0);
    int value = body.operand(update, 1);
    long safe = Floats.powerOfTwoBits(Type.FLOAT, LEAST_SAFE_EXPONENT);
    int isTiny = b.compareWith(Condition.FOLT, b.unary(Op.FABS, value), safe);
    if (body.isConstant(isTiny, 0)) {
      return AtomicUpdates.atom(b, operation, pointer, value, atom);
    }
    int rest = ControlFlow.cut(b);
    int usual = body.newBlock();
    int tiny = body.newBlock();
    int swap = body.newBlock();
    b.branch(isTiny, tiny, usual);

    b.atEnd(usual);
    int old = b.phiFrom(rest, AtomicUpdates.atom(b, operation, pointer, value, atom), usual);
    b.jump(rest);

    b.atEnd(tiny);
    AtomicWord word = new AtomicWord(b, pointer, Type.FLOAT, Float.BYTES);
    int bits =
        mayOnlyRead(body.immediate(update))
            ? word.guess(load)
            : AtomicUpdates.atom(b, AtomicOp.OR, pointer, b.i32(0), atom);
    int found = b.reinterpret(bits, Type.FLOAT);
    int sum = Bits.of(b, AtomicUpdates.apply(b, operation, found, value));
    body.addEdge(old, found, tiny);
    b.branch(b.compare(Condition.NE, sum, bits), swap, rest);

    b.atEnd(swap);
    b.jump(rest);
    b.moveTo(swap, body.last(swap));
    int swapped = word.update(operation, value, bits, atom);
    body.addEdge(old, swapped, b.block());
    ControlFlow.resume(b, rest);
    return old;
  }

  /**
   * Whether a load may stand for an update that changes no bit. Otherwise an {@code atom.or} of 0
   * does, which unlike a swap never has to retry: zero is a common operand.
   */
  private static boolean mayOnlyRead(long asked) {
    return Access.ordering(asked) == Ordering.MONOTONIC && !Access.isVolatile(asked);
  }
}
