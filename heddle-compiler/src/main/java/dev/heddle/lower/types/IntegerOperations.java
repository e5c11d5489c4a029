package dev.heddle.lower.types;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.target.Target;

/** Integer operations that PTX lacks at some width, in terms of those that it has. */
final class IntegerOperations {
  private final Builder b;
  private final Body body;
  private final Target target;

  IntegerOperations(Builder b, Target target) {
    this.b = b;
    this.target = target;
    body = b.body();
  }

  int expand(int instruction) {
    Op op = body.op(instruction);
    int x = body.operand(instruction, 0);
    int y = body.operandCount(instruction) > 1 ? body.operand(instruction, 1) : NONE;
    return switch (op) {
      case SWITCH -> widenSwitch(instruction, x);
      case ICMP -> compareBits(body.condition(instruction), x, y);
      case FSHL, FSHR ->
          FunnelShifts.build(b, target, op == Op.FSHL, x, y, body.operand(instruction, 2));
      case UMULHI, SMULHI -> highProduct(x, y, op == Op.SMULHI);
      case CTLZ, CTTZ, CTPOP, BITREVERSE, BSWAP -> onBits(op, x);
      default -> body.type(x) == Type.I1 ? onOneBit(op, x, y) : onNumbers(op, x, y);
    };
  }

  private int onOneBit(Op op, int x, int y) {
    return switch (op) {
      case ADD, SUB -> b.binary(Op.XOR, x, y);
      case MUL, UMIN, SMAX -> b.binary(Op.AND, x, y);
      case UMAX, SMIN -> b.binary(Op.OR, x, y);
      case UREM, SREM -> body.bool(false);
      // The only defined shift is by 0, and the only defined division is by 1.
      default -> x;
    };
  }

  private int compareBits(Condition condition, int x, int y) {
    if (condition.holdsFor(Condition.EQUAL)) {
      return b.not(compareBits(condition.inverse(), x, y));
    }
    if (condition == Condition.NE) {
      return b.binary(Op.XOR, x, y);
    }
    boolean needsFirstSet = condition == Condition.UGT || condition == Condition.SLT;
    return needsFirstSet ? b.binary(Op.AND, x, b.not(y)) : b.binary(Op.AND, b.not(x), y);
  }

  private int onNumbers(Op op, int x, int y) {
    Type type = body.type(x);
    if (type.bits() < 64) {
      boolean signed = op != Op.UDIV && op != Op.UREM && op != Op.UMIN && op != Op.UMAX;
      Type wider = RegisterTypes.rounded(type.bits());
      int left = b.resize(x, wider, signed);
      int result = y == NONE ? b.unary(op, left) : b.binary(op, left, b.resize(y, wider, signed));
      return b.resize(result, type, false);
    }
    return switch (op) {
      case ABS -> Bits.negateIf(b, Bits.isNegative(b, x), x);
      case SMIN -> b.select(b.compare(Condition.SLT, x, y), x, y);
      case SMAX -> b.select(b.compare(Condition.SGT, x, y), x, y);
      case UMIN -> b.select(b.compare(Condition.ULT, x, y), x, y);
      case UMAX -> b.select(b.compare(Condition.UGT, x, y), x, y);
      default -> throw new IllegalStateException(op + " on " + type + " was not expanded");
    };
  }

  private int highProduct(int x, int y, boolean signed) {
    Type type = body.type(x);
    Type doubled = RegisterTypes.rounded(2 * type.bits());
    int product = b.binary(Op.MUL, b.resize(x, doubled, signed), b.resize(y, doubled, signed));
    return Bits.field(b, product, type.bits(), type);
  }

  private int onBits(Op op, int x) {
    Type type = body.type(x);
    Type wider = RegisterTypes.rounded(type.bits());
    if (wider == type) {
      return op == Op.CTTZ ? b.unary(Op.CTLZ, b.unary(Op.BITREVERSE, x)) : byHalves(op, x);
    }
    int wide = b.resize(x, wider, false);
    int spare = wider.bits() - type.bits();
    int result =
        switch (op) {
          case CTLZ -> b.binaryWith(Op.SUB, b.unary(op, wide), spare);
          case CTTZ -> b.unary(op, b.binary(Op.OR, wide, Bits.bit(b, wider, type.bits())));
          case CTPOP -> b.unary(op, wide);
          default -> b.binaryWith(Op.LSHR, b.unary(op, wide), spare);
        };
    return b.resize(result, type, false);
  }

  private int byHalves(Op op, int x) {
    Type type = body.type(x);
    int lowBits = Integer.highestOneBit(type.bits() - 1);
    int ofLower = b.unary(op, Bits.field(b, x, 0, Type.integer(lowBits)));
    int upper = Bits.field(b, x, lowBits, Type.integer(type.bits() - lowBits));
    int ofUpper = b.unary(op, upper);
    if (op == Op.BITREVERSE || op == Op.BSWAP) {
      return Bits.join(b, ofUpper, ofLower, type);
    }
    int lowCount = b.resize(ofLower, Type.I32, false);
    if (op == Op.CTLZ) {
      lowCount = b.select(b.compareWith(Condition.EQ, upper, 0), lowCount, b.i32(0));
    }
    return b.resize(b.binary(Op.ADD, b.resize(ofUpper, Type.I32, false), lowCount), type, false);
  }

  /** A switch on more than 64 bits becomes one on the number of the case that matches. */
  private int widenSwitch(int terminator, int value) {
    int bits = body.type(value).bits();
    Type wider = bits < 64 ? RegisterTypes.rounded(bits) : Type.I32;
    int selector = bits < 64 ? b.resize(value, wider, false) : b.i32(0);
    for (int i = 1; i < body.operandCount(terminator); i++) {
      int label = body.operand(terminator, i);
      if (bits < 64) {
        body.setOperand(terminator, i, body.constant(wider, body.immediate(label)));
      } else {
        selector = b.select(b.compare(Condition.EQ, value, label), b.i32(i), selector);
        body.setOperand(terminator, i, b.i32(i));
      }
    }
    body.setOperand(terminator, 0, selector);
    return terminator;
  }
}
