package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Uses;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Match;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.transform.ControlFlow;
import dev.heddle.util.IntList;

/**
 * Divides 64-bit numbers in 32 bits when they turn out to fit, as indices nearly always do. ptxas
 * calls a routine of some 80 instructions for the wide division, and has about 20 for the narrow.
 *
 * <pre>
 *   q = a / b   =>   q = (a | b) >> 32 == 0 ? (u32) a / (u32) b : a / b
 * </pre>
 */
public final class BypassDivisions {
  private BypassDivisions() {}

  public static boolean run(Body body) {
    if (!Divisions.mayDivide(body) || body.function().hasAny(Attribute.OPT_SIZE)) {
      return false;
    }
    IntList divisions = new IntList();
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.last(block); value != NONE; value = body.previous(value)) {
        if (Divisions.isDivision(body.op(value)) && mayFitWords(body, value)) {
          divisions.add(value);
        }
      }
    }
    if (divisions.isEmpty()) {
      return false;
    }
    Uses uses = new Uses(body);
    for (int i = 0; i < divisions.size(); i++) {
      bypass(body, divisions.get(i), remainderFrom(body, uses, divisions.get(i)));
    }
    return true;
  }

  private static boolean mayFitWords(Body body, int division) {
    int dividend = body.operand(division, 0);
    return body.type(division) == Type.I64
        && !(body.isConstant(dividend) && body.immediate(dividend) >>> Integer.SIZE != 0);
  }

  /** The {@code a - q * b} that {@link Divisions} made of the matching remainder, or none. */
  private static int remainderFrom(Body body, Uses uses, int quotient) {
    Match match = new Match(body);
    for (int i = 0; i < uses.count(quotient); i++) {
      int product = uses.user(quotient, i);
      if (match.otherOperand(product, Op.MUL, quotient) == match.right(quotient)
          && uses.count(product) == 1) {
        int user = uses.user(product, 0);
        if (body.is(user, Op.SUB)
            && match.left(user) == match.left(quotient)
            && (body.is(quotient, Op.UDIV) || body.is(quotient, Op.SDIV))) {
          return user;
        }
      }
    }
    return NONE;
  }

  private static void bypass(Body body, int division, int remainder) {
    Op op = body.op(division);
    int a = body.operand(division, 0);
    int b = body.operand(division, 1);
    Builder out = new FoldingBuilder(body);
    out.before(division);
    int high = out.binaryWith(Op.LSHR, out.binary(Op.OR, a, b), Integer.SIZE);
    int fits = out.compareWith(Condition.EQ, out.resize(high, Type.I32, false), 0);
    int rest = ControlFlow.cut(out);
    int narrow = body.newBlock();
    int wide = body.newBlock();
    out.branch(fits, narrow, wide);

    out.atEnd(narrow);
    Op unsigned = op == Op.SDIV || op == Op.UDIV ? Op.UDIV : Op.UREM;
    int[] fast =
        divide(out, unsigned, out.resize(a, Type.I32, false), out.resize(b, Type.I32, false));
    out.jump(rest);
    out.atEnd(wide);
    int[] slow = divide(out, op, a, b);
    out.jump(rest);

    int[] originals = {division, remainder};
    for (int i = 0; i < originals.length && originals[i] != NONE; i++) {
      int phi = out.phiFrom(rest, fast[i], narrow);
      body.addEdge(phi, slow[i], wide);
      body.replace(originals[i], phi);
    }
  }

  /** The result in 64 bits, and what it leaves of the dividend if it is a quotient. */
  private static int[] divide(Builder out, Op op, int a, int b) {
    int result = out.binary(op, a, b);
    int left = out.binary(Op.SUB, a, out.binary(Op.MUL, result, b));
    return new int[] {out.resize(result, Type.I64, false), out.resize(left, Type.I64, false)};
  }
}
