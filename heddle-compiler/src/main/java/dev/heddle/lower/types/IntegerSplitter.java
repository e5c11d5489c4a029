package dev.heddle.lower.types;

import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.rewrite.Values;
import dev.heddle.target.Target;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Holds an integer of a width that PTX lacks in one i32, or in i64 limbs with the lowest first. The
 * bits above its width are unknown, and are set only for the operations that look at them.
 */
public final class IntegerSplitter extends Splitter {
  private final Target target;
  private @Nullable Limbs limbs;

  public IntegerSplitter(Body body, Target target) {
    super(body);
    this.target = target;
  }

  @Override
  boolean isSplit(Type type) {
    int bits = type.bits();
    return type.isScalar() && bits != 1 && !RegisterTypes.isNativeWidth(bits);
  }

  @Override
  Type[] partTypes(Type type) {
    Type[] types = new Type[(type.bits() + 63) / 64];
    Type limb = type.bits() < 32 ? Type.I32 : Type.I64;
    Arrays.fill(types, isSplit(type) ? limb : type);
    return types;
  }

  /** Bytes go in and out of packed vectors, and a loaded one is extended as it is loaded. */
  @Override
  boolean staysWhole(int instruction) {
    return switch (body.op(instruction)) {
      case BUILD, EXTRACT -> true;
      case ZEXT, SEXT ->
          !isSplit(body.type(instruction)) && isBoundary(body.operand(instruction, 0));
      default -> false;
    };
  }

  @Override
  int[] takeApart(int value) {
    Type[] types = partTypes(body.type(value));
    if (body.isConstant(value)) {
      return new int[] {body.constant(types[0], body.immediate(value))};
    }
    if (body.is(value, Op.WIDE_CONST)) {
      BigInteger bits = body.unsigned(value);
      return Values.each(types.length, i -> b.i64(bits.shiftRight(i * 64).longValue()));
    }
    return types.length == 1
        ? new int[] {b.cast(Op.ZEXT, value, types[0])}
        : Values.each(types.length, i -> Values.piece(b, value, i * 8L, Type.I64));
  }

  @Override
  int putTogether(Type type, int[] values) {
    return values.length == 1
        ? b.cast(Op.TRUNC, values[0], type)
        : b.instruction(Op.PIECES, type, 0, 0, null, b.i64(0), values[0], b.i64(8), values[1]);
  }

  @Override
  int[] compute(int instruction) {
    Op op = body.op(instruction);
    if (op.isCast()) {
      return cast(instruction, op);
    }
    if (op == Op.ICMP) {
      Condition condition = body.condition(instruction);
      int[] left = extended(instruction, 0, condition.isSigned());
      int[] right = extended(instruction, 1, condition.isSigned());
      return new int[] {limbs().compare(condition, left, right)};
    }
    boolean shiftsDown = op == Op.LSHR || op == Op.ASHR;
    int[] left = shiftsDown ? extended(instruction, 0, op == Op.ASHR) : operand(instruction, 0);
    if (shiftsDown || op == Op.SHL) {
      return limbs().shift(op, left, extended(instruction, 1, false)[0]);
    }
    int[] right = operand(instruction, 1);
    return switch (op) {
      case ADD, SUB -> limbs().addOrSubtract(op, left, right);
      case MUL -> limbs().multiply(left, right);
      case AND, OR, XOR -> Values.each(left.length, i -> limbs().combine(op, left[i], right[i]));
      default -> throw new IllegalStateException(op + " reached the integer splitter");
    };
  }

  private int[] cast(int instruction, Op op) {
    boolean signed = op == Op.SEXT;
    boolean widens = signed || op == Op.ZEXT;
    int[] source = widens ? extended(instruction, 0, signed) : operand(instruction, 0);
    Type[] types = partTypes(body.type(instruction));
    if (types[0] == Type.I1) {
      // Not a truncation, which the folder would move onto a loaded byte and then compute with.
      return new int[] {Bits.test(b, source[0], 1)};
    }
    int[] result = new int[types.length];
    for (int i = 0; i < result.length; i++) {
      if (i < source.length) {
        result[i] = b.resize(source[i], types[i], signed);
      } else if (i > source.length) {
        result[i] = result[i - 1];
      } else {
        result[i] = signed ? b.binaryWith(Op.ASHR, result[i - 1], 63) : b.i64(0);
      }
    }
    return result;
  }

  /** The parts of an operand, with the bits above its width made zeros or copies of its sign. */
  private int[] extended(int instruction, int index, boolean signed) {
    int value = body.operand(instruction, index);
    int[] parts = parts(value).clone();
    int top = parts[parts.length - 1];
    Type limb = body.type(top);
    int spare = limb.bits() * parts.length - body.type(value).bits();
    if (spare == 0) {
      return parts;
    }
    if (!signed) {
      top = b.binaryWith(Op.AND, top, limb.mask() >>> spare);
    } else if (body.type(value) == Type.I8) {
      top = b.cast(Op.SEXT, b.cast(Op.TRUNC, top, Type.I8), limb);
    } else {
      top = b.binaryWith(Op.ASHR, b.binaryWith(Op.SHL, top, spare), spare);
    }
    parts[parts.length - 1] = top;
    return parts;
  }

  private Limbs limbs() {
    if (limbs == null) {
      limbs = new Limbs(b, target);
    }
    return limbs;
  }
}
