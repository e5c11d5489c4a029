package dev.heddle.fold;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.KnownBits;
import dev.heddle.analysis.Linear;
import dev.heddle.analysis.Linear.Widening;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Match;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/**
 * What each set of rewrite rules needs to match instructions. A rule returns a simpler value, or
 * none. No rule knows how often an operand is used, so none may make the code grow much.
 */
abstract class Rules extends Match {
  final Builder out;

  Rules(Builder out) {
    super(out.body());
    this.out = out;
  }

  final int constantLike(int value, long bits) {
    return body.constant(body.type(value), bits);
  }

  final boolean isNarrowInteger(int value) {
    Type type = body.type(value);
    return type.isInteger() && type.bits() <= 64;
  }

  final long possibleOnes(int value) {
    return KnownBits.possibleOnes(body, value);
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
    if (!body.isLowered() || !isExtendedWord(extension)) {
      return NONE;
    }
    int product = left(extension);
    boolean signed = body.is(extension, Op.SEXT);
    Widening widening = signed ? Widening.SIGNED : Widening.UNSIGNED;
    Linear linear = new Linear(body);
    long inner = linear.factor(product, widening);
    boolean fits = inner > 0 && factor == (int) factor && inner * factor == (int) (inner * factor);
    if (!fits || !linear.isExact(product, widening)) {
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
