package dev.heddle.lower.memory;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Uses;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.OpSet;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Rewriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Expands memcpy, memmove and memset, and the stores of aggregates that amount to them. */
public final class MemoryCopies extends Rewriter {
  private static final OpSet CANDIDATES =
      OpSet.of(Op.MEMCPY, Op.MEMMOVE, Op.MEMSET, Op.LOAD, Op.STORE);

  /** A copy of up to so many bytes, or so many accesses, needs no loop. */
  private static final int INLINE_BYTES = 64;

  private static final int INLINE_ACCESSES = 32;

  /** An aggregate of more bytes than this had better not pass through registers. */
  private static final int LARGE_AGGREGATE = 256;

  private int @Nullable [] useCounts;

  public MemoryCopies(Body body) {
    super(body);
  }

  public void run() {
    if (body.mayHaveUnusualTypes()
        || body.mayContain(Op.MEMCPY)
        || body.mayContain(Op.MEMMOVE)
        || body.mayContain(Op.MEMSET)) {
      rewriteEachOnce(CANDIDATES);
    }
  }

  @Override
  protected boolean applies(int instruction) {
    return switch (body.op(instruction)) {
      case MEMCPY, MEMMOVE, MEMSET -> true;
      case STORE -> isBulkStore(instruction, body.operand(instruction, 1));
      case LOAD -> isCopied(instruction);
      default -> false;
    };
  }

  private boolean isBulkStore(int store, int value) {
    if (!isLarge(value)) {
      return false;
    }
    return body.op(value).isLeaf()
        ? !body.is(value, Op.PARAM)
        : body.is(value, Op.LOAD) && body.previous(store) == value && isOnlyUse(value);
  }

  private boolean isLarge(int value) {
    return body.type(value).isAggregate() && body.type(value).size() > LARGE_AGGREGATE;
  }

  private boolean isOnlyUse(int value) {
    if (useCounts == null) {
      useCounts = Uses.counts(body);
    }
    return useCounts[value] == 1;
  }

  /** Whether a load's only user was a store that has become a copy. */
  private boolean isCopied(int load) {
    return useCounts != null && load < useCounts.length && useCounts[load] < 0;
  }

  @Override
  protected int rewrite(int instruction) {
    Op op = body.op(instruction);
    int destination = body.operand(instruction, 0);
    long access = body.immediate(instruction);
    if (op == Op.STORE) {
      bulkStore(destination, body.operand(instruction, 1), access);
    } else if (op != Op.LOAD) {
      expand(op, destination, body.operand(instruction, 1), body.operand(instruction, 2), access);
    }
    return NONE;
  }

  private void bulkStore(int destination, int value, long access) {
    int length = b.i64(body.type(value).size());
    if (body.is(value, Op.ZERO)) {
      expand(Op.MEMSET, destination, body.zero(Type.I8), length, access);
    } else if (body.is(value, Op.LOAD)) {
      long copy = Access.copy(Access.alignment(access), body.alignment(value));
      copy |= (access | body.immediate(value)) & Access.VOLATILE;
      expand(Op.MEMMOVE, destination, body.operand(value, 0), length, copy);
      Objects.requireNonNull(useCounts)[value] = -1;
    }
  }

  private void expand(Op op, int destination, int source, int length, long access) {
    Copy copy = new Copy(b, op, destination, source, access);
    long size = body.isConstant(length) ? body.immediate(length) : -1;
    int accesses = copy.mayOverlap() ? INLINE_ACCESSES / 4 : INLINE_ACCESSES;
    if (size >= 0 && size <= Math.max(INLINE_BYTES, accesses * copy.alignment())) {
      copy.moveAtOnce(NONE, size);
    } else {
      new CopyLoops(b, copy, length).build();
    }
  }
}
