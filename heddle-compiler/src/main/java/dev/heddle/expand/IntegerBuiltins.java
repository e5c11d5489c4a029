package dev.heddle.expand;

import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.RegisterTypes;

/** Overflow checks, saturation, three-way comparisons and fixed point, at any width. */
final class IntegerBuiltins {
  private final Builtin call;
  private final Builder b;
  private final boolean signed;

  private IntegerBuiltins(Builtin call, boolean signed) {
    this.call = call;
    this.signed = signed;
    b = call.b;
  }

  static int expand(String name, Builtin call) {
    if (name.equals("clmul")) {
      return carrylessProduct(call.expect("III"));
    }
    boolean signed = name.startsWith("s");
    return signed || name.startsWith("u")
        ? new IntegerBuiltins(call, signed).expand(name.substring(1))
        : Builtin.UNKNOWN;
  }

  private int expand(String operation) {
    return switch (operation) {
      case "add.with.overflow" -> withOverflow(Op.ADD);
      case "sub.with.overflow" -> withOverflow(Op.SUB);
      case "mul.with.overflow" -> withOverflow(Op.MUL);
      case "add.sat" -> saturating(Op.ADD);
      case "sub.sat" -> saturating(Op.SUB);
      case "shl.sat" -> saturating(Op.SHL);
      case "cmp" -> threeWay();
      case "mul.fix", "mul.fix.sat", "div.fix", "div.fix.sat" ->
          fixedPoint(operation.startsWith("mul"), operation.endsWith("sat"));
      default -> Builtin.UNKNOWN;
    };
  }

  private int withOverflow(Op op) {
    call.expect("*II");
    int result = b.binary(op, call.argument(0), call.argument(1));
    return call.results(result, overflows(op, call.argument(0), call.argument(1), result));
  }

  private int overflows(Op op, int x, int y, int result) {
    if (op == Op.SHL) {
      return b.compare(Condition.NE, b.binary(signed ? Op.ASHR : Op.LSHR, result, y), x);
    }
    if (op == Op.MUL) {
      int high = b.binary(signed ? Op.SMULHI : Op.UMULHI, x, y);
      return b.compare(Condition.NE, high, signed ? signs(result) : b.constant(typeOf(x), 0));
    }
    if (!signed) {
      return b.compare(Condition.ULT, op == Op.ADD ? result : x, op == Op.ADD ? x : y);
    }
    // The result should lie below x exactly when a negative number is added.
    int lowers = b.compareWith(op == Op.ADD ? Condition.SLT : Condition.SGT, y, 0);
    return b.binary(Op.XOR, b.compare(Condition.SLT, result, x), lowers);
  }

  private int saturating(Op op) {
    int x = call.expect("III").argument(0);
    int y = call.argument(1);
    if (!signed && op != Op.SHL) {
      return op == Op.ADD
          ? b.binary(op, b.binary(Op.UMIN, x, b.not(y)), y)
          : b.binary(op, b.binary(Op.UMAX, x, y), y);
    }
    int result = b.binary(op, x, y);
    int limit = signed ? b.binary(Op.XOR, signs(x), largest(call.type)) : largest(call.type);
    return b.select(overflows(op, x, y, result), limit, result);
  }

  private int threeWay() {
    int x = call.expect("iII").argument(0);
    int y = call.argument(1);
    int above = b.resize(b.compare(Condition.UGT.withSign(signed), x, y), call.type, false);
    int isBelow = b.compare(Condition.ULT.withSign(signed), x, y);
    return b.select(isBelow, b.constant(call.type, -1), above);
  }

  /** Computes at twice the width, rounding down. */
  private int fixedPoint(boolean multiplies, boolean saturates) {
    int bits = call.expect("IIIc").type.lane().bits();
    long scale = call.constant(2);
    call.require(scale >= 0 && scale <= bits);
    Type wide = call.type.withLane(RegisterTypes.rounded(2 * bits + (multiplies ? 0 : 1)));
    int x = b.resize(call.argument(0), wide, signed);
    int y = b.resize(call.argument(1), wide, signed);
    int result =
        multiplies
            ? b.binaryWith(signed ? Op.ASHR : Op.LSHR, b.binary(Op.MUL, x, y), scale)
            : floorDivide(b.binaryWith(Op.SHL, x, scale), y);
    if (saturates) {
      int highest = b.resize(largest(call.type), wide, false);
      result = b.binary(signed ? Op.SMIN : Op.UMIN, result, highest);
      result = signed ? b.binary(Op.SMAX, result, b.not(highest)) : result;
    }
    return b.resize(result, call.type, false);
  }

  private int floorDivide(int x, int y) {
    int quotient = b.binary(signed ? Op.SDIV : Op.UDIV, x, y);
    if (!signed) {
      return quotient;
    }
    int inexact = b.compare(Condition.NE, b.binary(Op.MUL, quotient, y), x);
    int roundedUp = b.binary(Op.AND, inexact, Bits.isNegative(b, b.binary(Op.XOR, x, y)));
    return b.binary(Op.SUB, quotient, b.resize(roundedUp, typeOf(x), false));
  }

  private static int carrylessProduct(Builtin call) {
    Builder b = call.b;
    int product = b.constant(call.type, 0);
    for (int i = 0; i < call.type.lane().bits(); i++) {
      int bit = b.binary(Op.AND, call.argument(1), Bits.bit(b, call.type, i));
      product = b.binary(Op.XOR, product, b.binary(Op.MUL, call.argument(0), bit));
    }
    return product;
  }

  /** All ones for a negative number, and otherwise 0. */
  private int signs(int value) {
    return b.binaryWith(Op.ASHR, value, typeOf(value).lane().bits() - 1);
  }

  private int largest(Type type) {
    return Bits.lowOnes(b, type, type.lane().bits() - (signed ? 1 : 0));
  }

  private Type typeOf(int value) {
    return b.body().type(value);
  }
}
