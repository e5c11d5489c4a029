package dev.heddle.emit;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/**
 * The {@link Selector}'s rules for building and taking apart vectors. Bytes move by {@code prmt},
 * whose selector has a digit for each byte of the result: 0 to 7 picks a byte of its two operands,
 * and 8 more spreads that byte's sign.
 */
final class VectorRules {
  private static final int LOW_BYTES = 0x3340;
  private static final int LOW_HALVES = 0x5410;
  private static final int ZERO_ABOVE = 0x7770;
  private static final int SIGN_ABOVE = 0x8880;

  private final Selector select;
  private final Body body;

  VectorRules(Selector select) {
    this.select = select;
    this.body = select.body();
  }

  int build(int vector) {
    Type type = body.type(vector);
    if (type.bits() != 32) {
      return NONE;
    }
    long bits = 0;
    boolean constant = true;
    for (int i = 0; i < type.lanes(); i++) {
      int lane = body.operand(vector, i);
      constant &= body.isConstant(lane) || body.is(lane, Op.UNDEF);
      bits |= body.immediate(lane) << (i * type.lane().bits());
    }
    if (constant) {
      return select.cast(Op.BITCAST, select.i32((int) bits), type);
    }
    if (type.lane() != Type.I8) {
      return NONE;
    }
    int shuffled = shuffleBytes(vector);
    if (shuffled != NONE) {
      return shuffled;
    }
    int low = permute(Type.I32, body.operand(vector, 0), body.operand(vector, 1), LOW_BYTES);
    int high = permute(Type.I32, body.operand(vector, 2), body.operand(vector, 3), LOW_BYTES);
    return permute(type, low, high, LOW_HALVES);
  }

  int extract(int element) {
    int whole = body.operand(element, 0);
    int index = (int) body.immediate(element);
    Type type = body.type(element);
    return switch (body.op(whole)) {
      case BUILD -> body.operand(whole, index);
      case ZERO, UNDEF -> body.zero(type);
      default -> isByte(element) ? permute(type, whole, select.i32(0), ZERO_ABOVE + index) : NONE;
    };
  }

  int extendedByte(int extension) {
    int lane = body.operand(extension, 0);
    if (!isByte(lane)) {
      return NONE;
    }
    int index = (int) body.immediate(lane);
    boolean signed = body.is(extension, Op.SEXT);
    int selector = signed ? SIGN_ABOVE + index * 0x1111 : ZERO_ABOVE + index;
    int word = permute(Type.I32, body.operand(lane, 0), select.i32(0), selector);
    return select.resize(word, body.type(extension), signed);
  }

  /** One {@code prmt} if all four bytes come from at most two registers, or else none. */
  private int shuffleBytes(int vector) {
    int first = NONE;
    int second = NONE;
    int selector = 0;
    for (int i = 0; i < 4; i++) {
      int lane = body.operand(vector, i);
      if (body.is(lane, Op.UNDEF)) {
        continue;
      }
      int source = isByte(lane) ? body.operand(lane, 0) : lane;
      first = first == NONE ? source : first;
      second = second == NONE && source != first ? source : second;
      if (source != first && source != second) {
        return NONE;
      }
      int index = isByte(lane) ? (int) body.immediate(lane) : 0;
      selector |= (source == first ? index : index + 4) << (4 * i);
    }
    return permute(body.type(vector), first, second == NONE ? select.i32(0) : second, selector);
  }

  private boolean isByte(int value) {
    return body.is(value, Op.EXTRACT)
        && body.type(value) == Type.I8
        && body.type(body.operand(value, 0)).isVector();
  }

  private int permute(Type type, int a, int b, int selector) {
    return select.machine("prmt.b32", type, a, b, select.i32(selector));
  }
}
