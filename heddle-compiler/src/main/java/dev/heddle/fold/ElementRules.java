package dev.heddle.fold;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/** Rules for taking vectors, arrays and structs apart and putting them together. */
final class ElementRules extends Rules {
  /** How far an extraction looks back along a chain of insertions. */
  private static final int CHAIN = 512;

  /** Up to this many elements, an insertion rebuilds the whole value. */
  private static final int FEW = 4;

  ElementRules(Builder out) {
    super(out);
  }

  int simplify(Op op, int value) {
    return switch (op) {
      case BUILD -> build(value);
      case EXTRACT -> extract(value, left(value), body.immediate(value));
      case INSERT -> insert(value, left(value), body.immediate(value), right(value));
      default -> constantLane(op, value, body.operand(value, op == Op.EXTRACT_LANE ? 1 : 2));
    };
  }

  private int constantLane(Op op, int value, int index) {
    if (!body.isConstant(index)) {
      return NONE;
    }
    long lane = body.immediate(index);
    if (Long.compareUnsigned(lane, body.type(left(value)).count()) >= 0) {
      return body.undef(body.type(value));
    }
    return op == Op.EXTRACT_LANE
        ? out.extract(left(value), lane)
        : out.insert(left(value), lane, right(value));
  }

  /** All the elements of one value, in order, are that value. */
  private int build(int value) {
    int count = body.operandCount(value);
    if (count == 0 || !body.is(left(value), Op.EXTRACT)) {
      return NONE;
    }
    int whole = left(left(value));
    for (int i = 0; i < count; i++) {
      int element = body.operand(value, i);
      if (!body.is(element, Op.EXTRACT) || left(element) != whole || body.immediate(element) != i) {
        return NONE;
      }
    }
    return body.type(whole).matches(body.type(value)) ? whole : NONE;
  }

  private int extract(int value, int from, long index) {
    int whole = from;
    for (int step = 0; step < CHAIN && body.is(whole, Op.INSERT); step++) {
      if (body.immediate(whole) == index) {
        return right(whole);
      }
      whole = left(whole);
    }
    return switch (body.op(whole)) {
      case BUILD -> body.operand(whole, (int) index);
      case UNDEF -> body.undef(body.type(value));
      case ZERO -> body.zero(body.type(value));
      case BITCAST -> laneOfCast(body.type(value), left(whole), index);
      default -> whole == from ? NONE : out.extract(whole, index);
    };
  }

  private int laneOfCast(Type lane, int source, long index) {
    if (body.isConstant(source)) {
      return body.constant(lane, body.immediate(source) >>> (index * lane.bits()));
    }
    if (body.is(source, Op.BUILD) && body.type(source).lane().bits() == lane.bits()) {
      return out.reinterpret(body.operand(source, (int) index), lane);
    }
    return NONE;
  }

  private int insert(int value, int whole, long index, int element) {
    if (body.is(element, Op.EXTRACT)
        && left(element) == whole
        && body.immediate(element) == index) {
      return whole;
    }
    Type type = body.type(value);
    boolean known = body.is(whole, Op.BUILD) || body.is(whole, Op.UNDEF) || body.is(whole, Op.ZERO);
    if (!known || type.count() > FEW) {
      return NONE;
    }
    int[] elements = new int[(int) type.count()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = i == index ? element : out.extract(whole, i);
    }
    return out.build(type, elements);
  }
}
