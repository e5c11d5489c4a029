package dev.heddle.lower.types;

import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Transfers;
import dev.heddle.rewrite.Values;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Target;

/** Reads or writes the lane of a split vector whose index is known only at run time. */
final class RunTimeLanes {
  /** With more lanes than this, a trip through the stack is shorter than a select for each. */
  private static final int MOST_SELECTED = 32;

  private final Builder b;
  private final Body body;
  private final Target target;

  RunTimeLanes(Builder b, Target target) {
    this.b = b;
    this.target = target;
    body = b.body();
  }

  int extract(int[] lanes, int instruction) {
    int index = index(instruction, 1);
    Type type = body.type(instruction);
    if (lanes.length > MOST_SELECTED && new Transfers(b, target).isOneAccess(type, 8)) {
      return throughStack(lanes, index, type);
    }
    // Each bit of the index halves the candidates.
    for (int step = 1; step < lanes.length; step *= 2) {
      int isOdd = Bits.test(b, index, step);
      for (int i = 0; i + step < lanes.length; i += 2 * step) {
        lanes[i] = b.select(isOdd, lanes[i + step], lanes[i]);
      }
    }
    return lanes[0];
  }

  int[] insert(int[] lanes, int instruction) {
    int value = body.operand(instruction, 1);
    int index = index(instruction, 2);
    return Values.each(
        lanes.length, i -> b.select(b.compareWith(Condition.EQ, index, i), value, lanes[i]));
  }

  private int index(int instruction, int operand) {
    return b.resize(body.operand(instruction, operand), Type.I32, false);
  }

  /** An index that is out of range gives poison, but must not fault. */
  private int throughStack(int[] lanes, int index, Type type) {
    Type pointer = Type.pointer(AddressSpace.LOCAL, target.shortPointers());
    int stack = b.alloca(pointer, lanes.length * type.size(), type.alignment());
    long access = Access.aligned(type.alignment());
    for (int i = 0; i < lanes.length; i++) {
      b.store(b.pointerAt(stack, i * type.size()), lanes[i], access);
    }
    int offset = b.binaryWith(Op.MUL, b.binaryWith(Op.UMIN, index, lanes.length - 1), type.size());
    int address = b.pointerAdd(stack, b.resize(offset, Builder.offsetType(pointer), false), 0);
    return b.load(type, address, access);
  }
}
