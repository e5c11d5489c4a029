package dev.heddle.fold;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/**
 * What each set of rewrite rules needs to match instructions. A rule returns a simpler value, or
 * none. No rule knows how often an operand is used, so none may make the code grow much.
 */
abstract class Rules {
  final Builder out;
  final Body body;

  Rules(Builder out) {
    this.out = out;
    this.body = out.body();
  }

  final int left(int value) {
    return body.operand(value, 0);
  }

  final int right(int value) {
    return body.operand(value, 1);
  }

  /** Whether it is the operation with a constant second operand. */
  final boolean isWithConstant(int value, Op op) {
    return body.is(value, op) && body.isConstant(right(value));
  }

  /** The zero-extended constant that is the second operand. */
  final long constantOf(int value) {
    return body.immediate(right(value));
  }

  final int constantLike(int value, long bits) {
    return body.constant(body.type(value), bits);
  }

  final boolean isNarrowInteger(int value) {
    Type type = body.type(value);
    return type.isInteger() && type.bits() <= 64;
  }

  /** Whether it is a select between two constants. */
  final boolean choosesConstants(int value) {
    return body.is(value, Op.SELECT)
        && body.isConstant(right(value))
        && body.isConstant(body.operand(value, 2));
  }

  final boolean isExtension(int value) {
    return body.is(value, Op.ZEXT) || body.is(value, Op.SEXT);
  }

  final long possibleOnes(int value) {
    return KnownBits.possibleOnes(body, value);
  }

  /** The x of {@code 0 - x}, or none. */
  final int negated(int value) {
    return body.is(value, Op.SUB) && body.isConstant(left(value), 0) ? right(value) : NONE;
  }

  /** The x of {@code x ^ -1}, or none. */
  final int inverted(int value) {
    return body.is(value, Op.XOR) && body.isConstant(right(value), -1) ? left(value) : NONE;
  }

  /** If the value is the operation with {@code operand} on either side, its other side; or none. */
  final int otherOperand(int value, Op op, int operand) {
    if (!body.is(value, op)) {
      return NONE;
    }
    return left(value) == operand ? right(value) : right(value) == operand ? left(value) : NONE;
  }

  /** Whether arithmetic may be moved to the type: it is worth it, and PTX can compute in it. */
  final boolean isGoodForArithmetic(Type type) {
    return type == Type.I32 || type == Type.I64 || type == Type.I16;
  }

  /**
   * Merges the two scales of {@code extend(x * c) * factor}, which leaves one widening multiply.
   * Gives none for any other form.
   */
  final int scaleExtension(int extension, long factor) {
    if (!body.isLowered() || !isExtension(extension) || body.type(left(extension)) != Type.I32) {
      return NONE;
    }
    int product = left(extension);
    boolean shifts = isWithConstant(product, Op.SHL) && constantOf(product) < 31;
    if (!shifts && !isWithConstant(product, Op.MUL)) {
      return NONE;
    }
    long inner = shifts ? 1L << constantOf(product) : body.signed(right(product));
    boolean signed = body.is(extension, Op.SEXT);
    boolean exact =
        body.hasAll(product, signed ? Flag.NSW : Flag.NUW)
            || (possibleOnes(left(product)) * inner) >>> 31 == 0;
    if (!exact
        || inner <= 0
        || factor != (int) factor
        || inner * factor != (int) (inner * factor)) {
      return NONE;
    }
    int wide = out.resize(left(product), body.type(extension), signed);
    return out.binaryWith(Op.MUL, wide, inner * factor);
  }

  /** Puts a constant operand second, where the rules look for it. Returns whether it did so. */
  final boolean moveConstantRight(int value) {
    int a = left(value);
    int b = right(value);
    if (!body.isConstant(a) || body.isConstant(b)) {
      return false;
    }
    body.setOperand(value, 0, b);
    body.setOperand(value, 1, a);
    return true;
  }

  /** An existing value that agrees with the given one on the needed bits; perhaps that itself. */
  final int onlyForBits(int value, long needed) {
    int current = value;
    for (int step = 0; step < 4; step++) {
      int simpler = skipOneOperation(current, needed);
      if (simpler == NONE) {
        break;
      }
      current = simpler;
    }
    return current;
  }

  private int skipOneOperation(int value, long needed) {
    Op op = body.op(value);
    if (op == Op.AND) {
      return body.isConstant(right(value)) && (needed & ~constantOf(value)) == 0
          ? left(value)
          : NONE;
    }
    if (op != Op.OR && op != Op.XOR && op != Op.ADD) {
      return NONE;
    }
    long reaching = op == Op.ADD ? -1L >>> Long.numberOfLeadingZeros(needed) : needed;
    if ((possibleOnes(right(value)) & reaching) == 0) {
      return left(value);
    }
    return (possibleOnes(left(value)) & reaching) == 0 ? right(value) : NONE;
  }
}
