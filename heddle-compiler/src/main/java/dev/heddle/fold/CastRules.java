package dev.heddle.fold;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import java.math.BigInteger;

/** Rules for casts between integers and pointers, and for those that keep the bits. */
final class CastRules extends Rules {
  private static final int NARROWING_DEPTH = 3;

  private final FloatRules floats;

  CastRules(Builder out) {
    super(out);
    floats = new FloatRules(out);
  }

  int simplify(Op op, int value) {
    int a = left(value);
    Type to = body.type(value);
    if (body.type(a) == to) {
      return a;
    }
    if (body.is(a, Op.UNDEF)) {
      boolean anyResult = op == Op.TRUNC || op == Op.SPACE_CAST || to.bits() == body.type(a).bits();
      return anyResult && op != Op.UITOFP && op != Op.SITOFP ? body.undef(to) : body.zero(to);
    }
    if (op == Op.BITCAST) {
      return bitcast(a, to);
    }
    if (to.isVector()) {
      return NONE;
    }
    if (choosesConstants(a) && op != Op.SPACE_CAST && !body.isLowered() && to.bits() <= 64) {
      return out.select(left(a), out.cast(op, right(a), to), out.cast(op, body.operand(a, 2), to));
    }
    return switch (op) {
      case TRUNC ->
          isScalarConstant(a) ? body.constant(to, body.unsigned(a)) : truncate(value, a, to);
      case ZEXT -> zeroExtend(a, to);
      case SEXT -> signExtend(a, to);
      case PTRTOINT -> undo(a, Op.INTTOPTR, to);
      case INTTOPTR -> undo(a, Op.PTRTOINT, to);
      case SPACE_CAST -> changeSpace(a, to);
      default -> floats.convert(op, value, a);
    };
  }

  private int undo(int a, Op opposite, Type to) {
    if (body.isConstant(a)) {
      return body.constant(to, body.immediate(a));
    }
    return body.is(a, opposite) && body.type(left(a)) == to ? left(a) : NONE;
  }

  /**
   * Null is not folded: address 0 of shared or local memory has a generic address that is not 0.
   */
  private int changeSpace(int a, Type to) {
    boolean viaGeneric =
        body.type(a).space() == AddressSpace.GENERIC || to.space() == AddressSpace.GENERIC;
    boolean undoes = viaGeneric && body.is(a, Op.SPACE_CAST) && body.type(left(a)) == to;
    return undoes && !tellsSpace(left(a)) ? left(a) : NONE;
  }

  /** Whether a trip through a space may be all that inference will learn about a pointer. */
  private boolean tellsSpace(int pointer) {
    boolean opaque =
        body.is(pointer, Op.PARAM) || body.is(pointer, Op.LOAD) || body.is(pointer, Op.CALL);
    return opaque && body.type(pointer) == Type.PTR && !body.isLowered();
  }

  private int bitcast(int a, Type to) {
    if (body.is(a, Op.BITCAST) && (body.type(left(a)) == to || !body.isLowered())) {
      return out.cast(Op.BITCAST, left(a), to);
    }
    if (body.is(a, Op.ZERO)) {
      return body.zero(to);
    }
    if (!to.isScalar()) {
      return NONE;
    }
    if (isScalarConstant(a)) {
      return body.isConstant(a)
          ? body.constant(to, body.immediate(a))
          : body.constant(to, body.unsigned(a));
    }
    return body.is(a, Op.BUILD) && to.bits() <= 64 ? packConstants(a, to) : NONE;
  }

  private int packConstants(int vector, Type to) {
    long bits = 0;
    for (int i = 0; i < body.operandCount(vector); i++) {
      int lane = body.operand(vector, i);
      if (!body.isConstant(lane)) {
        return NONE;
      }
      bits |= body.immediate(lane) << (i * body.type(lane).bits());
    }
    return body.constant(to, bits);
  }

  private int zeroExtend(int a, Type to) {
    if (isScalarConstant(a)) {
      return to.bits() <= 64
          ? body.constant(to, body.immediate(a))
          : body.constant(to, body.unsigned(a));
    }
    if (body.is(a, Op.ZEXT)) {
      return out.cast(Op.ZEXT, left(a), to, body.flags(a));
    }
    if (body.is(a, Op.TRUNC) && body.hasAll(a, Flag.NUW)) {
      return out.resize(left(a), to, false);
    }
    if (body.is(a, Op.TRUNC) && body.type(left(a)) == to && to.bits() <= 64) {
      return out.binaryWith(Op.AND, left(a), body.type(a).mask());
    }
    // A load extends for free, and a 16-bit result does not.
    boolean logic =
        isWithConstant(a, Op.AND) || isWithConstant(a, Op.OR) || isWithConstant(a, Op.XOR);
    if (logic && body.type(a) == Type.I16 && to == Type.I32 && body.is(left(a), Op.LOAD)) {
      return out.binaryWith(body.op(a), out.cast(Op.ZEXT, left(a), to), constantOf(a));
    }
    return NONE;
  }

  private int signExtend(int a, Type to) {
    Type from = body.type(a);
    if (body.isConstant(a)) {
      return body.constant(to, body.signed(a));
    }
    if (body.is(a, Op.WIDE_CONST)) {
      BigInteger bits = body.unsigned(a);
      boolean negative = bits.testBit(from.bits() - 1);
      return body.constant(
          to, negative ? bits.subtract(BigInteger.ONE.shiftLeft(from.bits())) : bits);
    }
    if (isExtension(a)) {
      return out.cast(body.op(a), left(a), to, body.flags(a));
    }
    if (body.is(a, Op.TRUNC)
        && (body.hasAll(a, Flag.NSW) || KnownBits.signedWidth(body, left(a)) <= from.bits())) {
      return out.resize(left(a), to, true);
    }
    return KnownBits.isNonNegative(body, a) ? out.cast(Op.ZEXT, a, to, Flag.NNEG) : NONE;
  }

  private int truncate(int value, int a, Type to) {
    if (isExtension(a) || body.is(a, Op.TRUNC)) {
      return out.resize(left(a), to, body.is(a, Op.SEXT));
    }
    if (!isNarrowInteger(a)) {
      return NONE;
    }
    if ((possibleOnes(a) & to.mask()) == 0) {
      return constantLike(value, 0);
    }
    int source = onlyForBits(a, to.mask());
    if (source != a) {
      return out.cast(Op.TRUNC, source, to);
    }
    if (isGoodForArithmetic(to) && narrowsFreely(a, to, NARROWING_DEPTH)) {
      return out.binary(
          body.op(a), out.resize(left(a), to, false), out.resize(right(a), to, false));
    }
    return NONE;
  }

  /**
   * Whether the value's low bits can be computed in the narrow type from what is narrow already.
   */
  private boolean narrowsFreely(int value, Type to, int depth) {
    return switch (body.op(value)) {
      case CONST -> true;
      case ZEXT, SEXT -> body.type(left(value)).bits() <= to.bits();
      case ADD, SUB, MUL, AND, OR, XOR ->
          depth > 0
              && narrowsFreely(left(value), to, depth - 1)
              && narrowsFreely(right(value), to, depth - 1);
      case SHL ->
          depth > 0
              && body.isConstant(right(value))
              && Long.compareUnsigned(constantOf(value), to.bits()) < 0
              && narrowsFreely(left(value), to, depth - 1);
      default -> false;
    };
  }

  private boolean isScalarConstant(int value) {
    return body.isConstant(value) || body.is(value, Op.WIDE_CONST);
  }
}
