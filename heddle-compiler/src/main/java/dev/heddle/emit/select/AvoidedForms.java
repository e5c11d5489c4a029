package dev.heddle.emit.select;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Effects;
import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Access;
import dev.heddle.ir.AtomicOp;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Floats;
import dev.heddle.rewrite.Values;
import dev.heddle.target.Settings;
import dev.heddle.util.IntList;
import java.util.BitSet;

/**
 * The {@link Selector}'s ways around instructions that ptxas 13.0 assembles into something else
 * than LLVM means. docs/compatibility.md lists them.
 */
final class AvoidedForms {
  private final Selector select;
  private final Body body;
  private final Settings settings;

  /** The floats whose bits can be seen, rather than only their values. */
  private final BitSet seen = new BitSet();

  /** Looks at the body as it is before selection. */
  AvoidedForms(Selector select, Settings settings) {
    this.select = select;
    this.settings = settings;
    body = select.body();
    if (body.mayContain(Op.FNEG) || body.mayContain(Op.FABS)) {
      findSeenBits();
    }
  }

  /** ptxas negates a signed 16-bit value in 32 bits, and forgets to wrap the result. */
  int difference(int sub) {
    return body.type(sub) == Type.I16
        ? select.machine("sub.u16", Type.I16, body.operand(sub, 0), body.operand(sub, 1))
        : NONE;
  }

  /**
   * ptxas joins a negation, a right shift and a sum into one instruction, which negates after it
   * has shifted. It does so only if the first two agree in signedness. Returns the shift.
   */
  int withUnsignedNegation(int shift) {
    int value = body.operand(shift, 0);
    while (body.is(value, Op.FREEZE)) {
      value = body.operand(value, 0);
    }
    int negated = NONE;
    if (body.is(value, Op.SUB) && body.isConstant(body.operand(value, 0), 0)) {
      negated = body.operand(value, 1);
    } else if (body.is(value, Op.MUL) && body.isConstant(body.operand(value, 1), -1)) {
      negated = body.operand(value, 0);
    }
    if (negated != NONE && body.type(shift) == Type.I32) {
      select.setOperand(shift, 0, select.machine("sub.u32", Type.I32, select.i32(0), negated));
    }
    return shift;
  }

  /** ptxas takes the result of {@code abs} as never negative, which the least integer's is. */
  int absolute(int abs) {
    int x = body.operand(abs, 0);
    Type type = body.type(abs);
    if (body.hasAll(abs, Flag.NSW) || KnownBits.signedWidth(body, x) < type.bits()) {
      return NONE;
    }
    if (type == Type.I16) {
      int wide = select.unary(Op.ABS, select.cast(Op.SEXT, x, Type.I32), Flag.NSW);
      return select.cast(Op.TRUNC, wide, type);
    }
    return type == Type.I32
        ? select.binary(Op.SMAX, x, select.negate(x))
        : Bits.negateIf(select, Bits.isNegative(select, x), x);
  }

  /**
   * A float {@code neg} or {@code abs} is free as an operand of arithmetic. On its own it is an
   * addition, which loses the bits of a NaN.
   */
  int sign(int value) {
    return seen.get(value) && !body.hasAll(value, Flag.MAY_CHANGE_NAN)
        ? Floats.onSignBit(select, body.op(value), body.operand(value, 0), NONE)
        : NONE;
  }

  /** ptxas fuses a {@code mul} and an {@code add} on two floats even if both have {@code .rn}. */
  int packedSum(int sum) {
    Type type = body.type(sum);
    if (type.lane() != Type.FLOAT
        || !type.isVector()
        || !(mustRound(body.operand(sum, 0), sum) || mustRound(body.operand(sum, 1), sum))) {
      return NONE;
    }
    return Values.ofLanes(
        select,
        type,
        lane -> {
          int[] operands = Values.each(2, i -> select.extract(body.operand(sum, i), lane));
          return Values.copy(select, sum, Type.FLOAT, operands);
        });
  }

  /** Whether an operand is a product that the sum may not absorb. */
  private boolean mustRound(int operand, int sum) {
    int product = operand;
    while (body.is(product, Op.BITCAST) || body.is(product, Op.FREEZE)) {
      product = body.operand(product, 0);
    }
    return body.is(product, Op.FMUL)
        && !(FloatSelection.mayContract(body, product, settings)
            && FloatSelection.mayContract(body, sum, settings));
  }

  /** Spreads back from each use that looks at bits, through the instructions that pass them on. */
  private void findSeenBits() {
    IntList work = new IntList();
    for (int block = 0; block < body.blockCount(); block++) {
      for (int user = body.first(block); user != NONE; user = body.next(user)) {
        if (body.is(user, Op.COPYSIGN)) {
          see(body.operand(user, 1), work);
        } else if (!passesBitsOn(user) && !takesNumbers(user)) {
          seeOperands(user, work);
        }
      }
    }
    while (!work.isEmpty()) {
      seeOperands(work.pop(), work);
    }
  }

  private void seeOperands(int user, IntList work) {
    for (int i = body.operandCount(user) - 1; i >= 0; i--) {
      see(body.operand(user, i), work);
    }
  }

  private void see(int value, IntList work) {
    if (body.type(value).lane().isFloat() && passesBitsOn(value) && !seen.get(value)) {
      seen.set(value);
      work.add(value);
    }
  }

  private boolean passesBitsOn(int value) {
    return switch (body.op(value)) {
      case FNEG, FABS, COPYSIGN, PHI, SELECT, FREEZE, BUILD, EXTRACT -> true;
      default -> false;
    };
  }

  /** Whether any NaN is as good as another to the instruction. */
  private boolean takesNumbers(int user) {
    Op op = body.op(user);
    return switch (op) {
      case FCMP, FPEXT, FPTRUNC, FPTOSI, FPTOUI -> true;
      case ATOMIC_RMW -> Access.operation(body.immediate(user)) == AtomicOp.FADD;
      case INTRINSIC -> body.type(user).lane().isFloat() && Effects.isSpeculatable(body, user);
      default -> op.isFloatArithmetic();
    };
  }
}
