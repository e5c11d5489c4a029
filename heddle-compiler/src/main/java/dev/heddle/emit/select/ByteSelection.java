package dev.heddle.emit.select;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/**
 * The {@link Selector}'s rules for moving whole bytes, which {@code prmt} does. Its selector has a
 * digit for each byte of the result: 0 to 7 picks a byte of its two operands, and 8 more spreads
 * that byte's sign.
 *
 * <p>The origin of a byte is four times the value that it comes from, plus its index there.
 */
final class ByteSelection {
  private static final int ZERO = -1;
  private static final int ANY = -2;
  private static final int DEPTH = 6;

  private static final int LOW_HALVES = 0x5410;
  private static final int ZERO_ABOVE = 0x7770;
  private static final int SIGN_ABOVE = 0x8880;
  private static final int REVERSED = 0x0123;

  private final Selector select;
  private final Body body;

  ByteSelection(Selector select) {
    this.select = select;
    this.body = select.body();
  }

  /** Four bytes take one {@code prmt} if they come from two registers, and otherwise three. */
  int build(int vector) {
    Type type = body.type(vector);
    int whole = gather(type, origins(vector, 0, 4));
    if (whole != NONE) {
      return whole;
    }
    int low = gather(Type.I32, origins(vector, 0, 2));
    return permute(type, low, gather(Type.I32, origins(vector, 2, 2)), LOW_HALVES);
  }

  /** An {@code or} of shifted and masked bytes. */
  int merge(int or) {
    boolean saves =
        body.type(or) == Type.I32
            && select.uses(body.operand(or, 0)) == 1
            && select.uses(body.operand(or, 1)) == 1;
    for (int i = 0; saves && i < 4; i++) {
      saves = origin(or, i, DEPTH) >> 2 != or;
    }
    return saves ? gather(Type.I32, origins(or, 0, 4)) : NONE;
  }

  int swap(int value) {
    return permute(Type.I32, body.operand(value, 0), select.i32(0), REVERSED);
  }

  /** ptxas lets a conversion to float pick a byte out of its word, if {@code bfe} has named it. */
  void selectInConversion(int conversion) {
    int number = body.operand(conversion, 0);
    int origin = ANY;
    boolean signed = false;
    if (body.is(number, Op.SEXT) || body.is(number, Op.ZEXT)) {
      signed = body.is(number, Op.SEXT);
      origin =
          body.type(body.operand(number, 0)) == Type.I8
              ? origin(body.operand(number, 0), 0, DEPTH)
              : ANY;
    } else if (body.is(number, Op.ASHR)
        && body.type(number) == Type.I32
        && body.isConstant(body.operand(number, 1), 24)) {
      signed = true;
      origin = origin(body.operand(number, 0), 3, DEPTH);
    }
    if (origin >= 0
        && body.type(origin >> 2).bits() == Integer.SIZE
        && (!signed || body.is(conversion, Op.SITOFP))) {
      int start = select.i32((origin & 3) * Byte.SIZE);
      String name = signed ? "bfe.s32" : "bfe.u32";
      select.setOperand(
          conversion, 0, select.machine(name, Type.I32, origin >> 2, start, select.i32(Byte.SIZE)));
    }
  }

  boolean isLane(int value) {
    return body.is(value, Op.EXTRACT)
        && body.type(value) == Type.I8
        && body.type(body.operand(value, 0)).isVector();
  }

  /** A lane of four bytes, extended to fill a register of the given type. */
  int lane(int lane, Type type, boolean signed) {
    int index = (int) body.immediate(lane);
    int selector = signed ? SIGN_ABOVE + index * 0x1111 : ZERO_ABOVE + index;
    return permute(type, body.operand(lane, 0), select.i32(0), selector);
  }

  private int[] origins(int value, int start, int count) {
    int[] origins = new int[count];
    for (int i = 0; i < count; i++) {
      origins[i] = origin(value, start + i, DEPTH);
    }
    return origins;
  }

  /** One {@code prmt} that starts with these bytes, or none if they have over two sources. */
  private int gather(Type type, int[] origins) {
    int zero = select.i32(0);
    int first = NONE;
    int second = NONE;
    int selector = 0;
    for (int i = 0; i < origins.length; i++) {
      if (origins[i] == ANY) {
        continue;
      }
      int source = origins[i] == ZERO ? zero : origins[i] >> 2;
      first = first == NONE ? source : first;
      second = second == NONE && source != first ? source : second;
      if (source != first && source != second) {
        return NONE;
      }
      selector |= ((origins[i] & 3) + (source == first ? 0 : 4)) << (4 * i);
    }
    return permute(type, word(first), word(second), selector);
  }

  private int word(int source) {
    if (source == NONE) {
      return select.i32(0);
    }
    Type type = body.type(source);
    return type.bits() == 16
        ? select.cast(Op.ZEXT, select.reinterpret(source, Type.I16), Type.I32)
        : source;
  }

  /** Looks through values of up to 32 bits that only move or clear bytes. */
  private int origin(int value, int index, int depth) {
    int itself = value << 2 | index;
    if (body.is(value, Op.UNDEF)) {
      return ANY;
    }
    if (body.isConstant(value)) {
      return byteOf(value, index) == 0 ? ZERO : itself;
    }
    if (depth == 0 || body.operandCount(value) == 0) {
      return itself;
    }
    int operand = body.operand(value, 0);
    int bits = body.type(operand).bits();
    if (bits < 8 || bits > 32) {
      return itself;
    }
    int size = bits / 8;
    int from = index;
    switch (body.op(value)) {
      case TRUNC, BITCAST, ZEXT -> {}
      case EXTRACT -> from += (int) body.immediate(value) * body.type(value).bits() / 8;
      case BUILD -> {
        operand = body.operand(value, index / size);
        from %= size;
      }
      case SHL, LSHR -> {
        int amount = body.operand(value, 1);
        if (!body.isConstant(amount) || (body.immediate(amount) & ~24) != 0) {
          return itself;
        }
        from += (int) body.immediate(amount) / (body.is(value, Op.SHL) ? -8 : 8);
      }
      case AND -> {
        int mask =
            body.isConstant(body.operand(value, 1)) ? byteOf(body.operand(value, 1), index) : 1;
        if (mask != 0xFF) {
          return mask == 0 ? ZERO : itself;
        }
      }
      case OR -> {
        int left = origin(operand, index, depth - 1);
        int right = origin(body.operand(value, 1), index, depth - 1);
        return left == ZERO ? right : right == ZERO ? left : itself;
      }
      default -> {
        return itself;
      }
    }
    return from < 0 || from >= size ? ZERO : origin(operand, from, depth - 1);
  }

  private int byteOf(int constant, int index) {
    return (int) (body.immediate(constant) >>> (8 * index)) & 0xFF;
  }

  private int permute(Type type, int a, int b, int selector) {
    return select.machine("prmt.b32", type, a, b, select.i32(selector));
  }
}
