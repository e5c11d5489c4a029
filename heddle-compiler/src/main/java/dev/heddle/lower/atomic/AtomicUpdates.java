package dev.heddle.lower.atomic;

import dev.heddle.ir.Access;
import dev.heddle.ir.AtomicOp;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;

/** What each atomicrmw computes, and which of them PTX does in one {@code atom}. */
final class AtomicUpdates {
  private AtomicUpdates() {}

  /**
   * Whether an {@code atom} does the operation on the whole type, a subtraction as an addition. For
   * a float, see {@link FloatSums}.
   */
  static boolean isNative(AtomicOp operation, Type type, Target target) {
    int bits = type.bits();
    return switch (operation) {
      case XCHG -> bits >= 32;
      case ADD, SUB -> bits == 32 || bits == 64;
      case AND, OR, XOR, MAX, MIN, UMAX, UMIN ->
          bits == 32 || (bits == 64 && target.has(Feature.ATOM_64_LOGIC));
      case UINC_WRAP, UDEC_WRAP -> bits == 32;
      case FADD, FSUB -> type == Type.FLOAT || hasFloatAdd(type, target);
      case NAND, USUB_COND, USUB_SAT, FMAX, FMIN, FMAXIMUM, FMINIMUM -> false;
    };
  }

  /** One {@code atom}, for an operation that {@link #isNative}. */
  static int atom(Builder b, AtomicOp operation, int pointer, int value, long access) {
    return switch (operation) {
      case SUB -> atom(b, AtomicOp.ADD, pointer, b.negate(value), access);
      case FSUB -> atom(b, AtomicOp.FADD, pointer, b.unary(Op.FNEG, value), access);
      default -> {
        long update = Access.withOperation(access, operation);
        yield b.instruction(Op.ATOMIC_RMW, b.body().type(value), 0, update, null, pointer, value);
      }
    };
  }

  private static boolean hasFloatAdd(Type type, Target target) {
    return (type == Type.HALF && target.has(Feature.ATOM_ADD_F16))
        || (type == Type.BFLOAT && target.has(Feature.ATOM_ADD_BF16))
        || (type == Type.DOUBLE && target.has(Feature.ATOM_ADD_F64));
  }

  /** The value that the operation leaves in memory. */
  static int apply(Builder b, AtomicOp operation, int old, int value) {
    return switch (operation) {
      case XCHG -> value;
      case ADD -> b.binary(Op.ADD, old, value);
      case SUB -> b.binary(Op.SUB, old, value);
      case AND -> b.binary(Op.AND, old, value);
      case NAND -> b.not(b.binary(Op.AND, old, value));
      case OR -> b.binary(Op.OR, old, value);
      case XOR -> b.binary(Op.XOR, old, value);
      case MAX -> b.binary(Op.SMAX, old, value);
      case MIN -> b.binary(Op.SMIN, old, value);
      case UMAX -> b.binary(Op.UMAX, old, value);
      case UMIN -> b.binary(Op.UMIN, old, value);
      case FADD -> b.binary(Op.FADD, old, value);
      case FSUB -> b.binary(Op.FSUB, old, value);
      case FMAX -> b.binary(Op.MAXNUM, old, value);
      case FMIN -> b.binary(Op.MINNUM, old, value);
      case FMAXIMUM -> b.binary(Op.MAXIMUM, old, value);
      case FMINIMUM -> b.binary(Op.MINIMUM, old, value);
      case UINC_WRAP -> {
        int wraps = b.compare(Condition.UGE, old, value);
        yield b.select(wraps, b.body().zero(b.body().type(old)), b.binaryWith(Op.ADD, old, 1));
      }
      // 0 wraps to the largest number, so one comparison covers both reasons to restart.
      case UDEC_WRAP -> b.binary(Op.UMIN, b.binaryWith(Op.ADD, old, -1), value);
      case USUB_COND ->
          b.select(b.compare(Condition.UGE, old, value), b.binary(Op.SUB, old, value), old);
      case USUB_SAT -> b.binary(Op.SUB, b.binary(Op.UMAX, old, value), value);
    };
  }
}
