package dev.heddle.opt.memory;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Global;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.IntTable;

/**
 * Computes the addresses of shared memory accesses in 32 bits, which is all that they have on the
 * chip. Pointers that are stored or passed keep their 64 bits. Alias analysis cannot follow the new
 * addresses, so this is the last pass that touches memory.
 *
 * <pre>
 *   p = tile + 4 * zext i to i64   =>   p = tile + 4 * i, in i32
 * </pre>
 */
public final class NarrowSharedAddresses {
  private static final Type WIDE = Type.pointer(AddressSpace.SHARED, false);
  private static final Type NARROW = Type.pointer(AddressSpace.SHARED, true);

  /** How many operations deep an address is rebuilt; what lies below is truncated. */
  private static final int DEPTH = 10;

  private final Body body;
  private final Builder out;
  private final IntTable narrowed = new IntTable(0);

  private NarrowSharedAddresses(Body body) {
    this.body = body;
    out = new FoldingBuilder(body);
  }

  public static boolean run(Body body) {
    if (!body.mayContain(Op.PTR_ADD)) {
      return false;
    }
    NarrowSharedAddresses pass = new NarrowSharedAddresses(body);
    boolean changed = false;
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (body.op(value).form() == Op.Form.MEMORY && pass.isComputed(body.operand(value, 0))) {
          body.setOperand(value, 0, pass.narrow(body.operand(value, 0), DEPTH));
          changed = true;
        }
      }
    }
    return changed;
  }

  /** An access adds a constant for free, so only a run-time offset is worth narrowing. */
  private boolean isComputed(int pointer) {
    if (body.type(pointer) != WIDE) {
      return false;
    }
    int base = Addresses.base(body, pointer);
    return body.is(base, Op.PTR_ADD) && body.type(base) == WIDE;
  }

  /** The low word of a pointer or an i64, computed beside it so that all its users can share it. */
  private int narrow(int value, int depth) {
    if (narrowed.get(value) == NONE) {
      int word = depth > 0 && isModular(value) ? rebuild(value, depth - 1) : truncate(value);
      narrowed.set(value, word);
    }
    return narrowed.get(value);
  }

  /** Whether the low word of the result needs only the low words of the operands. */
  private boolean isModular(int value) {
    return switch (body.op(value)) {
      case PTR_ADD, ADD, SUB, MUL, AND, OR, XOR -> true;
      case SHL -> body.isConstant(body.operand(value, 1));
      default -> false;
    };
  }

  private int rebuild(int value, int depth) {
    int a = narrow(body.operand(value, 0), depth);
    int b = narrow(body.operand(value, 1), depth);
    out.before(value);
    return out.binary(body.op(value), a, b);
  }

  private int truncate(int value) {
    if (body.is(value, Op.GLOBAL)) {
      return body.address(body.payload(value, Global.class), NARROW);
    }
    int block = body.op(value).isLeaf() ? Body.ENTRY : body.block(value);
    boolean atStart = body.op(value).isLeaf() || body.is(value, Op.PHI);
    out.before(atStart ? body.firstAfterPhis(block) : body.next(value));
    int word = out.cast(Op.TRUNC, out.reinterpret(value, Type.I64), Type.I32);
    return body.type(value).isPointer() ? out.cast(Op.INTTOPTR, word, NARROW) : word;
  }
}
