package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.KnownBits;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import dev.heddle.util.LongIntMap;

/**
 * Strength reduction of division, in a lowered body: a constant divisor becomes a multiplication,
 * 64-bit operands that fit are divided in 32 bits, a small dividend is divided as a float, and a
 * remainder reuses its quotient. It leaves equal quotients for value numbering to merge.
 *
 * <pre>
 *   q = udiv i32 x, 3   =>   q = lshr (umulhi x, 0xAAAAAAAB), 1
 * </pre>
 */
public final class Divisions {
  /** Dividends of up to so many bits can be divided as floats. */
  private static final int SMALL_BITS = 19;

  private final Body body;
  private final Builder out;
  private final IntList remainders = new IntList();
  private final LongIntMap quotients = new LongIntMap();
  private boolean changed;

  private Divisions(Body body) {
    this.body = body;
    out = new FoldingBuilder(body);
  }

  public static boolean run(Body body) {
    if (!mayDivide(body)) {
      return false;
    }
    Divisions pass = new Divisions(body);
    body.setPhisComplete(true);
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (isDivision(body.op(value))) {
          pass.visit(value);
        }
      }
    }
    body.setPhisComplete(false);
    pass.reuseQuotients();
    return pass.changed;
  }

  static boolean mayDivide(Body body) {
    return body.mayContain(Op.UDIV)
        || body.mayContain(Op.SDIV)
        || body.mayContain(Op.UREM)
        || body.mayContain(Op.SREM);
  }

  static boolean isDivision(Op op) {
    return op == Op.UDIV || op == Op.SDIV || op == Op.UREM || op == Op.SREM;
  }

  private void visit(int division) {
    Op op = body.op(division);
    boolean signed = op == Op.SDIV || op == Op.SREM;
    int a = body.operand(division, 0);
    int b = body.operand(division, 1);
    Type type = body.type(division);
    out.before(division);
    if (type == Type.I64
        && fitsWord(a, signed)
        && fitsWord(b, signed)
        && isSafeInWord(a, b, signed)) {
      int narrow = out.binary(op, out.resize(a, Type.I32, signed), out.resize(b, Type.I32, signed));
      replace(division, out.resize(narrow, type, signed));
      if (isDivision(body.op(narrow))) {
        visit(narrow);
      }
    } else if (body.isConstant(b) && !body.isConstant(b, 0)) {
      int quotient = new ConstantDivision(out, a, b).quotient(signed);
      replace(division, op == Op.UDIV || op == Op.SDIV ? quotient : remainder(a, b, quotient));
    } else if (type == Type.I64 && !signed && fitsWord(a, false)) {
      int quotient = quotientOfWord(a, b);
      replace(division, op == Op.UDIV ? quotient : remainder(a, b, quotient));
    } else if (type.bits() <= Integer.SIZE && isSmall(a, signed)) {
      int quotient = quotientOfSmall(a, b, signed);
      replace(division, op == Op.UDIV || op == Op.SDIV ? quotient : remainder(a, b, quotient));
    } else if (op == Op.UDIV || op == Op.SDIV) {
      quotients.put(key(division, signed), division);
    } else {
      remainders.add(division);
    }
  }

  /** A divisor that needs more than 32 bits is larger than the dividend. */
  private int quotientOfWord(int a, int b) {
    int large = out.compareWith(Condition.UGT, b, 0xFFFF_FFFFL);
    int dividend = out.select(large, out.i32(0), out.resize(a, Type.I32, false));
    int divisor = out.select(large, out.i32(1), out.resize(b, Type.I32, false));
    return out.resize(out.binary(Op.UDIV, dividend, divisor), Type.I64, false);
  }

  private boolean isSmall(int dividend, boolean signed) {
    return signed
        ? KnownBits.signedWidth(body, dividend) <= SMALL_BITS
        : KnownBits.possibleOnes(body, dividend) >>> SMALL_BITS == 0;
  }

  /**
   * Six instructions in place of about twenty. PTX's reciprocal is within 1 ulp. Raised by 4, it is
   * never too small, so neither is the product. That is too large by under 2^-20 of itself, while
   * the next integer is at least 1 / a of it away. A divisor that a float cannot hold gives 0.
   */
  private int quotientOfSmall(int a, int b, boolean signed) {
    Op toFloat = signed ? Op.SITOFP : Op.UITOFP;
    int divisor = out.cast(toFloat, out.resize(b, Type.I32, signed), Type.FLOAT);
    int estimate =
        Intrinsics.build(out, "llvm.nvvm.rcp.approx.ftz.f", Type.FLOAT, new int[] {divisor});
    int raised = out.binaryWith(Op.ADD, out.reinterpret(estimate, Type.I32), 4);
    int dividend = out.cast(toFloat, out.resize(a, Type.I32, signed), Type.FLOAT);
    int product = out.binary(Op.FMUL, dividend, out.reinterpret(raised, Type.FLOAT));
    return out.resize(out.cast(Op.FPTOSI, product, Type.I32), body.type(a), signed);
  }

  private boolean fitsWord(int value, boolean signed) {
    return signed
        ? KnownBits.signedWidth(body, value) <= 32
        : KnownBits.possibleOnes(body, value) >>> 32 == 0;
  }

  /** The lowest i32 divided by -1 fits only in 64 bits. */
  private boolean isSafeInWord(int a, int b, boolean signed) {
    return !signed
        || KnownBits.signedWidth(body, a) < 32
        || KnownBits.isNonNegative(body, b)
        || (body.isConstant(b) && !body.isConstant(b, -1));
  }

  private void reuseQuotients() {
    // Last first: replacing a remainder would change the key of those that divide it.
    for (int i = remainders.size() - 1; i >= 0; i--) {
      int value = remainders.get(i);
      int quotient =
          body.block(value) == Body.NO_BLOCK
              ? NONE
              : quotients.get(key(value, body.is(value, Op.SREM)));
      if (quotient != NONE && body.block(quotient) != Body.NO_BLOCK) {
        Dominators dominators = Cfg.of(body).dominators();
        int first = body.block(quotient);
        int second = body.block(value);
        if (dominators.dominates(first, second) || dominators.dominates(second, first)) {
          int a = body.operand(value, 0);
          int b = body.operand(value, 1);
          out.before(value);
          replace(value, remainder(a, b, out.binary(body.op(quotient), a, b)));
        }
      }
    }
  }

  private long key(int division, boolean signed) {
    int dividend = body.operand(division, 0);
    return LongIntMap.key(signed ? -dividend : dividend, body.operand(division, 1));
  }

  private int remainder(int a, int b, int quotient) {
    return out.binary(Op.SUB, a, out.binary(Op.MUL, quotient, b));
  }

  private void replace(int division, int replacement) {
    body.replace(division, replacement);
    changed = true;
  }
}
