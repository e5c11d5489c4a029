package dev.heddle.lower.types;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Values;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;
import java.util.Arrays;

/** Arithmetic on integers that are lists of limbs, lowest first. Several limbs are all i64. */
final class Limbs {
  private final Builder b;
  private final Body body;
  private final Target target;
  private final boolean usesCarryFlag;
  private Type lastChainType = Type.VOID;

  Limbs(Builder b, Target target) {
    this.b = b;
    this.target = target;
    body = b.body();
    usesCarryFlag = target.has(Feature.CARRY_64) && !assemblyMayPassCarry();
  }

  /** One statement may leave a carry for the next, which a chain between them would destroy. */
  private boolean assemblyMayPassCarry() {
    for (int value = body.mayContain(Op.ASM) ? body.valueCount() - 1 : NONE;
        value > NONE;
        value--) {
      if (body.payload(value) instanceof InlineAssembly assembly
          && assembly.text().contains(".cc")) {
        return true;
      }
    }
    return false;
  }

  int[] addOrSubtract(Op op, int[] left, int[] right) {
    int[] result = new int[left.length];
    int start = 0;
    while (start < left.length - 1 && cannotCarry(op, left[start], right[start])) {
      result[start] = combine(op, left[start], right[start]);
      start++;
    }
    int count = left.length - start;
    if (count == 1 || !usesCarryFlag || (areConstant(left) && areConstant(right))) {
      carryByComparing(op, left, right, start, result);
      return result;
    }
    int[] operands = Arrays.copyOfRange(left, start, start + 2 * count);
    System.arraycopy(right, start, operands, count, count);
    Op chain = op == Op.ADD ? Op.ADD_CHAIN : Op.SUB_CHAIN;
    int sum = b.instruction(chain, chainType(count), 0, 0, null, operands);
    for (int i = 0; i < count; i++) {
      result[start + i] = b.extract(sum, i);
    }
    return result;
  }

  private Type chainType(int count) {
    if (lastChainType.count() != count) {
      Type[] fields = new Type[count];
      Arrays.fill(fields, Type.I64);
      lastChainType = Type.struct(fields);
    }
    return lastChainType;
  }

  /** An addition, subtraction or bitwise operation on one limb. Zeros are too common to build. */
  int combine(Op op, int left, int right) {
    if (isZero(right)) {
      return op == Op.AND ? right : left;
    }
    if (isZero(left) && op != Op.SUB) {
      return op == Op.AND ? left : right;
    }
    return op == Op.AND && body.isConstant(right, -1) ? left : b.binary(op, left, right);
  }

  private boolean areConstant(int[] limbs) {
    for (int limb : limbs) {
      if (!body.isConstant(limb)) {
        return false;
      }
    }
    return true;
  }

  private boolean cannotCarry(Op op, int left, int right) {
    return isZero(right) || (op == Op.ADD && isZero(left));
  }

  private void carryByComparing(Op op, int[] left, int[] right, int start, int[] result) {
    Condition wrapped = op == Op.ADD ? Condition.ULT : Condition.UGT;
    int carry = body.bool(false);
    for (int i = start; i < left.length; i++) {
      int partial = combine(op, left[i], right[i]);
      result[i] = i == start ? partial : b.binary(op, partial, b.cast(Op.ZEXT, carry, Type.I64));
      if (i < left.length - 1) {
        int early = b.compare(wrapped, partial, left[i]);
        carry = b.binary(Op.OR, early, b.compare(wrapped, result[i], partial));
      }
    }
  }

  /** Schoolbook multiplication: for each limb, a row of low halves and a row of high halves. */
  int[] multiply(int[] left, int[] right) {
    int count = left.length;
    if (count == 2 && isSignOf(left[1], left[0]) && isSignOf(right[1], right[0])) {
      return new int[] {
        b.binary(Op.MUL, left[0], right[0]), b.binary(Op.SMULHI, left[0], right[0])
      };
    }
    int[] sum = row(Op.MUL, left, right[0], 0);
    int used = count;
    while (used > 1 && isZero(left[used - 1])) {
      used--;
    }
    for (int i = 1; i < count; i++) {
      accumulate(sum, row(Op.UMULHI, left, right[i - 1], i), used + i);
      accumulate(sum, row(Op.MUL, left, right[i], i), used + i + 1);
    }
    return sum;
  }

  /** Adds a row to a sum that is known to stay within so many limbs, where the carries can stop. */
  private void accumulate(int[] sum, int[] row, int limit) {
    int count = Math.min(limit, sum.length);
    int[] low = addOrSubtract(Op.ADD, Arrays.copyOf(sum, count), Arrays.copyOf(row, count));
    System.arraycopy(low, 0, sum, 0, count);
  }

  private int[] row(Op half, int[] left, int factor, int shift) {
    return Values.each(
        left.length,
        i ->
            i < shift || isZero(factor) || isZero(left[i - shift])
                ? body.zero(body.type(factor))
                : b.binary(half, left[i - shift], factor));
  }

  private boolean isSignOf(int high, int low) {
    return body.is(high, Op.ASHR)
        && (body.operand(high, 0) == low || high == low)
        && body.isConstant(body.operand(high, 1), 63);
  }

  int compare(Condition condition, int[] left, int[] right) {
    if (condition.isEquality() && left.length > 1) {
      int difference = b.binary(Op.XOR, left[0], right[0]);
      for (int i = 1; i < left.length; i++) {
        difference = b.binary(Op.OR, difference, b.binary(Op.XOR, left[i], right[i]));
      }
      return b.compareWith(condition, difference, 0);
    }
    int result = body.bool(condition.holdsFor(Condition.EQUAL));
    for (int i = 0; i < left.length; i++) {
      Condition relation = i == left.length - 1 ? condition : condition.withSign(false);
      if (body.isConstant(result)) {
        result = b.compare(orEqual(relation, body.isConstant(result, 1)), left[i], right[i]);
      } else {
        int tied = b.binary(Op.AND, b.compare(Condition.EQ, left[i], right[i]), result);
        result = b.binary(Op.OR, b.compare(orEqual(relation, false), left[i], right[i]), tied);
      }
    }
    return result;
  }

  private static Condition orEqual(Condition relation, boolean included) {
    int strict = relation.code() & ~Condition.EQUAL;
    return Condition.of(included ? strict | Condition.EQUAL : strict);
  }

  /** Moves whole limbs, and then the remaining bits across each pair of neighbours. */
  int[] shift(Op op, int[] value, int amount) {
    int count = value.length;
    if (count == 1) {
      return new int[] {b.binary(op, value[0], amount)};
    }
    boolean up = op == Op.SHL;
    int fill = op == Op.ASHR ? b.binaryWith(Op.ASHR, value[count - 1], 63) : b.i64(0);
    if (body.isConstant(amount) && body.immediate(amount) % 64 == 0) {
      long limbs = Math.min(body.immediate(amount) >>> 6, count);
      return move(value, (int) (up ? -limbs : limbs), fill);
    }
    int distance = b.resize(amount, Type.I32, false);
    int[] moved = value;
    for (int step = 1; step < count; step *= 2) {
      moved = moveIf(Bits.test(b, distance, step * 64L), moved, up ? -step : step, fill);
    }
    int bits = b.resize(b.binaryWith(Op.AND, distance, 63), Type.I64, false);
    int[] result = new int[count];
    for (int i = 0; i < count; i++) {
      int from = up ? i - 1 : i + 1;
      int entering = from < 0 || from == count ? NONE : moved[from];
      if (entering == NONE || (!up && isSignOf(entering, moved[i]))) {
        result[i] = b.binary(entering == NONE ? op : Op.ASHR, moved[i], bits);
      } else if (isZero(entering)) {
        result[i] = b.binary(up ? Op.SHL : Op.LSHR, moved[i], bits);
      } else {
        int high = up ? moved[i] : entering;
        result[i] = FunnelShifts.build(b, target, up, high, up ? entering : moved[i], bits);
      }
    }
    return result;
  }

  private int[] moveIf(int condition, int[] value, int step, int fill) {
    int[] moved = move(value, step, fill);
    return Values.each(value.length, i -> b.select(condition, moved[i], value[i]));
  }

  private static int[] move(int[] value, int step, int fill) {
    return Values.each(
        value.length, i -> i + step >= 0 && i + step < value.length ? value[i + step] : fill);
  }

  private boolean isZero(int limb) {
    return body.isConstant(limb, 0);
  }
}
