package dev.heddle.emit.select;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;

/** The {@link Selector}'s rules for building vectors and taking them apart. */
final class VectorSelection {
  private final Selector select;
  private final Body body;
  private final ByteSelection bytes;

  VectorSelection(Selector select, ByteSelection bytes) {
    this.select = select;
    this.body = select.body();
    this.bytes = bytes;
  }

  /** Constant lanes make one number. */
  int build(int vector) {
    Type type = body.type(vector);
    if (type.bits() != 32) {
      return NONE;
    }
    long bits = 0;
    for (int i = 0; i < type.lanes(); i++) {
      int lane = body.operand(vector, i);
      if (!body.isConstant(lane) && !body.is(lane, Op.UNDEF)) {
        return type.lane() == Type.I8 ? bytes.build(vector) : narrowedPair(vector);
      }
      bits |= body.immediate(lane) << (i * type.lane().bits());
    }
    return select.cast(Op.BITCAST, select.i32((int) bits), type);
  }

  /** Two floats that are narrowed and packed take one conversion. */
  private int narrowedPair(int vector) {
    int low = withoutCast(body.operand(vector, 0));
    int high = withoutCast(body.operand(vector, 1));
    if (body.type(low) != body.type(high)
        || !isNarrowedFloat(low)
        || !isNarrowedFloat(high)
        || !select.has(Feature.PACKED_CONVERT)) {
      return NONE;
    }
    int floats =
        select.build(Type.vector(Type.FLOAT, 2), body.operand(low, 0), body.operand(high, 0));
    int pair = select.cast(Op.FPTRUNC, floats, Type.vector(body.type(low), 2));
    return select.reinterpret(pair, body.type(vector));
  }

  private int withoutCast(int value) {
    return select.isSole(value, Op.BITCAST) ? body.operand(value, 0) : value;
  }

  private boolean isNarrowedFloat(int value) {
    return select.isSole(value, Op.FPTRUNC) && body.type(body.operand(value, 0)) == Type.FLOAT;
  }

  int extract(int element) {
    int whole = body.operand(element, 0);
    return switch (body.op(whole)) {
      case BUILD -> body.operand(whole, (int) body.immediate(element));
      case ZERO, UNDEF -> body.zero(body.type(element));
      default -> bytes.isLane(element) ? bytes.lane(element, Type.I8, false) : NONE;
    };
  }

  int extendedByte(int extension) {
    int lane = body.operand(extension, 0);
    boolean signed = body.is(extension, Op.SEXT);
    return bytes.isLane(lane)
        ? select.resize(bytes.lane(lane, Type.I32, signed), body.type(extension), signed)
        : NONE;
  }
}
