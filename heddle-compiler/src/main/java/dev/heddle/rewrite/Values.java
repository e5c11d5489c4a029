package dev.heddle.rewrite;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.util.function.IntUnaryOperator;

/** Lists of values, and instructions made from them. */
public final class Values {
  /** One line of input can become a million instructions, so a few could exhaust the memory. */
  private static final int MOST_PER_FUNCTION = 1 << 23;

  private Values() {}

  /** Refuses to go on with an instruction if its function has grown too large. */
  public static void checkGrowth(Body body, int instruction) {
    if (body.valueCount() > MOST_PER_FUNCTION) {
      throw body.error(
          instruction,
          "splitting its vectors and wide integers makes this function larger than the limit of "
              + MOST_PER_FUNCTION
              + " values");
    }
  }

  /** The values for the indices from 0 to {@code count}, made in that order. */
  public static int[] each(int count, IntUnaryOperator value) {
    int[] values = new int[count];
    for (int i = 0; i < count; i++) {
      values[i] = value.applyAsInt(i);
    }
    return values;
  }

  public static int[] operands(Body body, int instruction) {
    return each(body.operandCount(instruction), i -> body.operand(instruction, i));
  }

  /** The same instruction again, with another result type. */
  public static int copy(Builder b, int instruction, Type type) {
    return copy(b, instruction, type, operands(b.body(), instruction));
  }

  /** The same operation on other operands. */
  public static int copy(Builder b, int instruction, Type type, int[] operands) {
    Body body = b.body();
    return b.instruction(
        body.op(instruction),
        type,
        body.flags(instruction),
        body.immediate(instruction),
        body.payload(instruction),
        operands);
  }

  /** Some bytes of a parameter, of a call's result or of an i128. */
  public static int piece(Builder b, int whole, long offset, Type type) {
    return b.instruction(Op.PIECE, type, 0, offset, null, whole);
  }

  /** A lane of a vector, or a scalar itself. */
  public static int lane(Builder b, int value, int index) {
    return b.body().type(value).isVector() ? b.extract(value, index) : value;
  }

  /** A vector from its lanes, or a scalar as its only lane. */
  public static int ofLanes(Builder b, Type type, IntUnaryOperator lane) {
    return type.isVector() ? b.build(type, each(type.lanes(), lane)) : lane.applyAsInt(0);
  }
}
