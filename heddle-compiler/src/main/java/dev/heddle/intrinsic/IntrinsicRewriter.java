package dev.heddle.intrinsic;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Access;
import dev.heddle.ir.AtomicOp;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Ordering;
import dev.heddle.target.Scope;
import java.util.List;

/** Builds the ordinary IR that one call of an intrinsic means, so that passes understand it. */
final class IntrinsicRewriter {

  private final Builder builder;
  private final Body body;
  private final Type result;
  private final int[] arguments;
  private final int flags;

  IntrinsicRewriter(Builder builder, Type result, int[] arguments, int flags) {
    this.builder = builder;
    this.body = builder.body();
    this.result = result;
    this.arguments = arguments;
    this.flags = flags;
  }

  /** Follows the words after the {@code =} of a row: a rewrite's name, or else an {@link Op}'s. */
  int rewrite(List<String> words) {
    int first = arguments[0];
    return switch (words.getFirst()) {
      case "NOTHING" -> Body.NONE;
      case "REINTERPRET" -> reinterpret(first, result);
      case "CAST_SPACE" -> IntrinsicOperand.convert(builder, first, result);
      case "ROTATE_LEFT" -> rotate(Op.FSHL, arguments[1]);
      case "ROTATE_RIGHT" -> rotate(Op.FSHR, arguments[1]);
      case "SWAP_HALVES" -> rotate(Op.FSHL, builder.i32(result.bits() / 2));
      case "LOAD_INVARIANT" -> loadInvariant();
      case "LOAD_UNIFORM" -> loadUniform();
      case "ATOMIC" -> atomic(AtomicOp.valueOf(words.get(1)), Scope.valueOf(words.get(2)));
      case "COMPARE_EXCHANGE" -> compareExchange(Scope.valueOf(words.get(1)));
      default -> apply(Op.valueOf(words.getFirst()));
    };
  }

  /** A count of the bits of an i64 is an i32. */
  private int apply(Op op) {
    int value = builder.instruction(op, body.type(arguments[0]), flags, 0, null, arguments);
    return builder.resize(value, result, false);
  }

  /** Pointers may differ in width. */
  private int reinterpret(int value, Type to) {
    if (body.type(value).bits() == to.bits()) {
      return builder.reinterpret(value, to);
    }
    int bits = builder.reinterpret(value, Type.integer(body.type(value).bits()));
    return builder.reinterpret(builder.resize(bits, Type.integer(to.bits()), false), to);
  }

  private int rotate(Op funnelShift, int amount) {
    int value = arguments[0];
    return builder.ternary(funnelShift, value, value, builder.resize(amount, result, false), 0);
  }

  private int loadInvariant() {
    int pointer =
        IntrinsicOperand.convert(
            builder, globalAddress(), Type.pointer(AddressSpace.GLOBAL, false));
    return builder.load(result, pointer, Access.aligned(statedAlignment()), Flag.INVARIANT);
  }

  /** One {@code ldu} where that can load the type, and otherwise a load that promises as much. */
  private int loadUniform() {
    int laneBits = result.lane().bits();
    boolean packed = laneBits < Integer.SIZE && result.bits() % Integer.SIZE == 0;
    int pieceBits = packed ? Integer.SIZE : laneBits;
    int count = result.bits() / pieceBits;
    if (pieceBits < Byte.SIZE
        || pieceBits > Long.SIZE
        || count > 4
        || Integer.bitCount(result.bits()) != 1
        || result.size() > Access.WIDEST
        || statedAlignment() < result.storeSize()) {
      return loadInvariant();
    }
    Type piece = Type.integer(pieceBits);
    Type register = piece == Type.I8 ? Type.I16 : piece;
    String name = Table.PREFIX + "heddle.ldu" + (count == 1 ? "" : ".v" + count) + ".b" + pieceBits;
    Type loaded = count == 1 ? register : IntrinsicSignature.structOf(register, count);
    int call = Intrinsics.build(builder, name, loaded, new int[] {globalAddress()}, 0);
    int[] pieces = count == 1 ? new int[] {call} : IntrinsicSignature.fields(builder, call);
    for (int i = 0; i < count; i++) {
      pieces[i] = builder.resize(pieces[i], piece, false);
    }
    int whole = count == 1 ? pieces[0] : builder.build(Type.vector(piece, count), pieces);
    return builder.reinterpret(whole, result);
  }

  private int globalAddress() {
    Type pointer = body.type(arguments[0]);
    if (pointer.space() != AddressSpace.GENERIC && pointer.space() != AddressSpace.GLOBAL) {
      throw new CompileError(
          "ldg and ldu read only global memory, but the pointer is a " + pointer);
    }
    return arguments[0];
  }

  private long statedAlignment() {
    long stated = body.isConstant(arguments[1]) ? body.immediate(arguments[1]) : 0;
    return stated == 0 ? result.alignment() : Long.lowestOneBit(stated);
  }

  private int atomic(AtomicOp operation, Scope scope) {
    long access = Access.withOperation(relaxed(scope), operation);
    access |= operation == AtomicOp.FADD ? Access.MAY_FLUSH : 0;
    return builder.instruction(Op.ATOMIC_RMW, result, 0, access, null, arguments);
  }

  private int compareExchange(Scope scope) {
    long access = Access.withFailureOrdering(relaxed(scope), Ordering.MONOTONIC);
    Type pair = Type.struct(result, Type.I1);
    return builder.extract(builder.instruction(Op.CMPXCHG, pair, 0, access, null, arguments), 0);
  }

  private long relaxed(Scope scope) {
    return Access.withOrdering(Access.aligned(result.size()), Ordering.MONOTONIC, scope);
  }
}
