package dev.heddle.expand;

import dev.heddle.ir.Access;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.ir.OpSet;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Floats;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.rewrite.Rewriter;
import dev.heddle.rewrite.Values;
import java.util.Objects;

/**
 * Turns wide division and frem into calls of {@link Routines}, and gives a meaning to the memory
 * functions of the C library, which a GPU does not have, and to an approximate {@code __nv_sqrtf}.
 */
final class RoutineCalls extends Rewriter {
  private static final OpSet CANDIDATES =
      OpSet.of(Op.UDIV, Op.SDIV, Op.UREM, Op.SREM, Op.FREM, Op.CALL);

  private final IrModule module;

  RoutineCalls(IrModule module, Body body) {
    super(body);
    this.module = module;
  }

  static boolean mayBeNeeded(Body body) {
    boolean divides =
        body.mayContain(Op.UDIV)
            || body.mayContain(Op.SDIV)
            || body.mayContain(Op.UREM)
            || body.mayContain(Op.SREM);
    return (divides && body.mayHaveUnusualTypes())
        || body.mayContain(Op.FREM)
        || body.mayContain(Op.CALL);
  }

  void run() {
    rewriteEachOnce(CANDIDATES);
  }

  @Override
  protected boolean applies(int instruction) {
    return switch (body.op(instruction)) {
      case UDIV, SDIV, UREM, SREM -> body.type(instruction).lane().bits() > 64;
      case FREM -> true;
      case CALL -> isMemoryFunction(instruction) || isApproximateRoot(instruction);
      default -> false;
    };
  }

  /** libdevice's root is exact, and cannot see that the flags of a call ask for less. */
  private boolean isApproximateRoot(int call) {
    Function callee = body.callee(call);
    return body.hasAll(call, Flag.AFN)
        && callee != null
        && callee.name().equals("__nv_sqrtf")
        && body.payload(call, Signature.class).matches(Signature.of(Type.FLOAT, Type.FLOAT));
  }

  private boolean isMemoryFunction(int call) {
    Function callee = body.callee(call);
    if (body.operandCount(call) != 4 || callee == null || !callee.isDeclaration()) {
      return false;
    }
    Type result = body.type(call);
    Type first = body.type(body.operand(call, 1));
    Type second = body.type(body.operand(call, 2));
    boolean fits =
        switch (callee.name()) {
          case "memcpy", "memmove" -> second.isPointer() && (result == first || result.isVoid());
          case "memset" -> second.isInteger() && (result == first || result.isVoid());
          case "memcmp", "bcmp" -> second.isPointer() && result == Type.I32;
          default -> false;
        };
    return fits && first.isPointer() && body.type(body.operand(call, 3)).isInteger();
  }

  @Override
  protected int rewrite(int instruction) {
    Op op = body.op(instruction);
    if (op == Op.CALL && isApproximateRoot(instruction)) {
      return b.unary(Op.SQRT, body.operand(instruction, 1), body.flags(instruction));
    }
    if (op == Op.CALL) {
      return memoryFunction(instruction, Objects.requireNonNull(body.callee(instruction)).name());
    }
    return Values.ofLanes(
        b,
        body.type(instruction),
        lane -> {
          int x = Values.lane(b, body.operand(instruction, 0), lane);
          int y = Values.lane(b, body.operand(instruction, 1), lane);
          return op == Op.FREM ? remainder(x, y, body.flags(instruction)) : divide(op, x, y);
        });
  }

  private int memoryFunction(int call, String name) {
    int first = body.operand(call, 1);
    int second = body.operand(call, 2);
    int length = b.resize(body.operand(call, 3), Type.I64, false);
    if (name.endsWith("cmp")) {
      int left = b.cast(Op.SPACE_CAST, first, Type.PTR);
      int right = b.cast(Op.SPACE_CAST, second, Type.PTR);
      return Expander.call(
          b, module, Routines.COMPARE, Attribute.ARGUMENT_MEMORY, Type.I32, left, right, length);
    }
    Op op = name.equals("memset") ? Op.MEMSET : name.equals("memcpy") ? Op.MEMCPY : Op.MEMMOVE;
    int source = op == Op.MEMSET ? b.resize(second, Type.I8, false) : second;
    b.instruction(op, Type.VOID, 0, Access.copy(1, 1), null, first, source, length);
    return first;
  }

  private int remainder(int dividend, int divisor, int flags) {
    if (body.type(dividend) == Type.FP128) {
      throw Floats.noFp128();
    }
    int x = Floats.widen(b, dividend);
    int y = Floats.widen(b, divisor);
    Type type = body.type(x);
    int result;
    if ((flags & Flag.AFN) != 0) {
      int whole = b.unary(Op.FTRUNC, b.binary(Op.FDIV, x, y, flags));
      result = b.ternary(Op.FMA, b.unary(Op.FNEG, whole), y, x, flags);
      int isFinite = b.compareWith(Condition.FUNE, b.unary(Op.FABS, y), Floats.infinityBits(type));
      result = (flags & Flag.NINF) != 0 ? result : b.select(isFinite, result, x);
    } else {
      result = Expander.call(b, module, Routines.REMAINDER + type, Attribute.NO_READ, type, x, y);
    }
    return Floats.narrow(b, result, body.type(dividend));
  }

  private int divide(Op op, int x, int y) {
    boolean signed = op == Op.SDIV || op == Op.SREM;
    int dividend = signed ? b.unary(Op.ABS, x) : x;
    boolean isPositive =
        body.is(y, Op.WIDE_CONST) && body.unsigned(y).bitLength() < body.type(y).bits();
    int divisor = signed && !isPositive ? b.unary(Op.ABS, y) : y;
    int quotient = quotient(dividend, divisor);
    if (op == Op.UDIV || op == Op.SDIV) {
      return signed
          ? Bits.negateIf(b, Bits.isNegative(b, b.binary(Op.XOR, x, y)), quotient)
          : quotient;
    }
    int remainder =
        isPowerOfTwo(divisor)
            ? b.binary(Op.AND, dividend, b.binaryWith(Op.ADD, divisor, -1))
            : b.binary(Op.SUB, dividend, b.binary(Op.MUL, quotient, divisor));
    return signed ? Bits.negateIf(b, Bits.isNegative(b, x), remainder) : remainder;
  }

  private boolean isPowerOfTwo(int value) {
    return body.is(value, Op.WIDE_CONST) && body.unsigned(value).bitCount() == 1;
  }

  private int quotient(int dividend, int divisor) {
    if (isPowerOfTwo(divisor)) {
      return b.binaryWith(Op.LSHR, dividend, body.unsigned(divisor).getLowestSetBit());
    }
    Type type = body.type(dividend);
    Type wide = RegisterTypes.rounded(type.bits());
    int x = b.resize(dividend, wide, false);
    int y = b.resize(divisor, wide, false);
    int quotient = Expander.call(b, module, Routines.DIVIDE + wide, Attribute.NO_READ, wide, x, y);
    return b.resize(quotient, type, false);
  }
}
