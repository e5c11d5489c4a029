package dev.heddle.opt.slots;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import java.util.Arrays;

/** Values that lie side by side as if in memory, from which any run of bytes can be read. */
final class Bytes {
  private final Builder builder;
  private final Body body;
  private final IntList starts = new IntList(2);
  private final IntList values = new IntList(2);

  Bytes(Builder builder) {
    this.builder = builder;
    body = builder.body();
  }

  /** A value of the type with the given i8 in each of its bytes. */
  static int repeat(Builder builder, int oneByte, Type type) {
    if (builder.body().isConstant(oneByte, 0)) {
      return builder.body().zero(type);
    }
    int size = (int) type.storeSize();
    int bits =
        size > Long.BYTES
            ? builder.splat(Type.vector(Type.I8, size), oneByte)
            : builder.binaryWith(
                Op.MUL, builder.resize(oneByte, integer(size), false), 0x0101010101010101L);
    return new Bytes(builder).add(0, bits).read(0, type);
  }

  /** Adds a value after all the earlier ones. */
  Bytes add(int start, int value) {
    starts.add(start);
    values.add(value);
    return this;
  }

  int read(int start, Type type) {
    int first = 0;
    while (end(first) <= start) {
      first++;
    }
    int value = values.get(first);
    if (starts.get(first) == start && body.type(value).bits() == type.bits()) {
      return builder.reinterpret(value, type);
    }
    return type.isVector() && type.lane().bits() % 8 == 0
        ? readVector(start, type, first)
        : readScalar(start, type, first);
  }

  /** Narrow lanes are read a register at a time where the values are that wide. */
  private int readVector(int start, Type type, int first) {
    Type stored = body.type(values.get(first)).lane();
    boolean wider = stored.bits() > type.lane().bits() && stored.bits() % 8 == 0;
    Type unit =
        wider && type.bits() % stored.bits() == 0 ? Type.integer(stored.bits()) : type.lane();
    int[] lanes = new int[type.bits() / unit.bits()];
    Arrays.setAll(lanes, i -> read(start + i * unit.bits() / 8, unit));
    int whole = lanes.length == 1 && wider ? lanes[0] : build(unit, lanes);
    return builder.reinterpret(whole, type);
  }

  private int build(Type lane, int[] lanes) {
    return builder.build(Type.vector(lane, lanes.length), lanes);
  }

  private int readScalar(int start, Type type, int first) {
    int end = start + (int) type.storeSize();
    Type whole = integer(end - start);
    int result = NONE;
    for (int i = first; i < values.size() && starts.get(i) < end; i++) {
      int from = Math.max(start, starts.get(i));
      int part = slice(values.get(i), from - starts.get(i), Math.min(end, end(i)) - from);
      part = builder.resize(part, whole, false);
      part = from == start ? part : builder.binaryWith(Op.SHL, part, 8L * (from - start));
      result = result == NONE ? part : builder.binary(Op.OR, result, part);
    }
    return builder.reinterpret(builder.resize(result, Type.integer(type.bits()), false), type);
  }

  /** Some bytes of a value, as an integer. */
  private int slice(int value, int offset, int size) {
    Type type = body.type(value);
    Type part = integer(size);
    boolean isLane = offset % size == 0 && type.bits() % part.bits() == 0;
    if (isLane && type.bits() > part.bits() && (type.isVector() || type.bits() > Long.SIZE)) {
      Type lanes = Type.vector(part, type.bits() / part.bits());
      int vector = lanes.lanes() == type.lanes() ? value : builder.reinterpret(value, lanes);
      return builder.reinterpret(builder.extract(vector, offset / size), part);
    }
    int bits = builder.reinterpret(value, Type.integer(type.bits()));
    bits = offset == 0 ? bits : builder.binaryWith(Op.LSHR, bits, 8L * offset);
    return builder.resize(bits, part, false);
  }

  private int end(int index) {
    return starts.get(index) + (int) body.type(values.get(index)).storeSize();
  }

  private static Type integer(int bytes) {
    return Type.integer(8L * bytes);
  }
}
