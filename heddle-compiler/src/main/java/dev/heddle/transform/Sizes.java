package dev.heddle.transform;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/** Estimates how many machine instructions code takes, for the passes that copy or speculate it. */
public final class Sizes {
  private static final int CALL = 6;
  private static final int WIDEST = 256;

  private Sizes() {}

  /** The size of one instruction. What only names a register or an address is free. */
  public static int of(Body body, int instruction) {
    return switch (body.op(instruction)) {
      case PHI, ALLOCA, LIFETIME_START, LIFETIME_END, DEBUG_VALUE, FREEZE, ASSUME -> 0;
      case BITCAST, PTRTOINT, INTTOPTR, SPACE_CAST, TRUNC, BUILD, EXTRACT, INSERT -> 0;
      case JUMP, RETURN, UNREACHABLE -> 0;
      case PTR_ADD -> body.isConstant(body.operand(instruction, 1)) ? 0 : 1;
      case SHL, MUL -> scalesIndex(body, instruction) ? 0 : width(body, instruction);
      case LOAD, STORE -> Spills.isSpill(body, instruction) ? 0 : 1;
      case CALL -> CALL + body.operandCount(instruction) - 1;
      case SWITCH -> body.operandCount(instruction);
      default -> body.op(instruction).isLeaf() ? 0 : width(body, instruction);
    };
  }

  /** How many instructions one operation takes on a vector or on an integer of several words. */
  private static int width(Body body, int instruction) {
    Type type = body.type(instruction);
    if (type.bits() <= Long.SIZE) {
      return 1;
    }
    int words = Math.ceilDiv(type.lane().bits(), Long.SIZE);
    int each = body.is(instruction, Op.MUL) ? words * words : words;
    return Math.min(each * type.lanes(), WIDEST);
  }

  public static int ofBlock(Body body, int block) {
    int size = 0;
    for (int value = body.first(block); value != NONE; value = body.next(value)) {
      size += of(body, value);
    }
    return size;
  }

  /** An index is scaled by the multiply-add that forms the address. */
  private static boolean scalesIndex(Body body, int product) {
    return body.type(product) == Type.I64
        && body.isConstant(body.operand(product, 1))
        && body.is(Markers.skip(body, body.next(product)), Op.PTR_ADD);
  }
}
