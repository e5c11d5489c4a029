package dev.heddle.rewrite;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Type;

/** The scalars of a type, each at its bit offset in memory. */
final class Layout {
  private final Type type;
  private final Type[] scalars;
  private final long[] offsets;
  private int count;
  private int cursor;

  Layout(Type type) {
    if (type.scalarCount() > Limits.VALUE_SCALARS) {
      throw new CompileError(
          "a value holds more scalars than the limit of " + Limits.VALUE_SCALARS);
    }
    this.type = type;
    scalars = new Type[(int) type.scalarCount()];
    offsets = new long[scalars.length];
    flatten(type, 0);
  }

  private void flatten(Type part, long offset) {
    if (part.isScalar()) {
      scalars[count] = part;
      offsets[count++] = offset;
    }
    for (int i = 0; i < part.count(); i++) {
      long step = part.isVector() ? (long) i * part.lane().bits() : part.offset(i) * 8;
      flatten(part.element(i), offset + step);
    }
  }

  int count() {
    return count;
  }

  /** The first byte that a scalar touches. */
  long start(int index) {
    return offsets[index] / 8;
  }

  /** The byte after the last that a scalar touches. */
  long end(int index) {
    return (offsets[index] + scalars[index].bits() + 7) / 8;
  }

  /** The scalar that a byte starts in. */
  Type scalarAt(long offset) {
    return scalars[BitString.floorIndex(offsets, count, offset * 8)];
  }

  BitString takeApart(Builder b, int value) {
    BitString bits = new BitString(b);
    cursor = 0;
    takeApart(b, value, type, bits);
    return bits;
  }

  private void takeApart(Builder b, int value, Type part, BitString bits) {
    if (part.isScalar()) {
      bits.add(offsets[cursor++], value);
    }
    for (int i = 0; i < part.count(); i++) {
      takeApart(b, b.extract(value, i), part.element(i), bits);
    }
  }

  int putTogether(Builder b, BitString bits) {
    cursor = 0;
    return putTogether(b, type, bits);
  }

  private int putTogether(Builder b, Type part, BitString bits) {
    if (part.isScalar()) {
      return bits.read(offsets[cursor++], part);
    }
    int[] elements = new int[(int) part.count()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = putTogether(b, part.element(i), bits);
    }
    return elements.length == 0 ? b.body().zero(part) : b.build(part, elements);
  }
}
