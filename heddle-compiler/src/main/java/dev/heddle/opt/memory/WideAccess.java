package dev.heddle.opt.memory;

import dev.heddle.ir.Builder;
import dev.heddle.ir.Type;

/** The registers of one access to several adjacent elements of equal size, in a lowered body. */
final class WideAccess {
  private static final int WORD = 4;

  private final Builder out;

  /** What one element is inside its register. */
  private final Type element;

  /** One register: an element, or a packed word of small ones. */
  private final Type register;

  private final int perRegister;
  private final int registers;

  WideAccess(Builder out, Type first, int count) {
    this.out = out;
    int size = (int) first.storeSize();
    boolean ownType = first.isInteger() || first.isFloat();
    element = ownType ? first : Type.integer(first.bits());
    perRegister = Math.max(WORD / size, 1);
    register = perRegister == 1 ? element : Type.vector(element, perRegister);
    registers = count / perRegister;
  }

  /** Whether so many elements of the size fill whole registers. */
  static boolean exists(int elementBytes, int count) {
    return elementBytes * count >= WORD && count * elementBytes / Math.max(elementBytes, WORD) <= 8;
  }

  Type type() {
    return registers == 1 ? register : Type.vector(lane(), registers);
  }

  int extract(int whole, int index, Type wanted) {
    int holder =
        registers == 1 ? whole : out.reinterpret(out.extract(whole, index / perRegister), register);
    return out.reinterpret(
        perRegister == 1 ? holder : out.extract(holder, index % perRegister), wanted);
  }

  int combine(int[] elements) {
    int[] lanes = new int[registers];
    for (int i = 0; i < registers; i++) {
      int[] parts = new int[perRegister];
      for (int k = 0; k < perRegister; k++) {
        parts[k] = out.reinterpret(elements[i * perRegister + k], element);
      }
      int holder = perRegister == 1 ? parts[0] : out.build(register, parts);
      lanes[i] = registers == 1 ? holder : out.reinterpret(holder, lane());
    }
    return registers == 1 ? lanes[0] : out.build(type(), lanes);
  }

  private Type lane() {
    return perRegister == 1 ? element : Type.I32;
  }
}
