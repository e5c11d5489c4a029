package dev.heddle.rewrite;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import java.util.Arrays;

/**
 * Values laid side by side at bit offsets, from which any range can be read as another type. Split
 * stack slots, bit casts, loads, stores and the call ABI all regroup bits through this. Before
 * lowering it takes and gives any scalar or vector, and from then on only those of one register.
 */
public final class BitString {
  private final Builder b;
  private final Body body;
  private final IntList values = new IntList();
  private long[] offsets = new long[8];

  public BitString(Builder b) {
    this.b = b;
    body = b.body();
  }

  /** The index of the last of some ascending offsets that is at most {@code offset}, or -1. */
  static int floorIndex(long[] offsets, int count, long offset) {
    int found = Arrays.binarySearch(offsets, 0, count, offset);
    return found >= 0 ? found : -found - 2;
  }

  /** Adds a value beyond all that were added before. */
  public BitString add(long offset, int value) {
    if (values.size() == offsets.length) {
      offsets = Arrays.copyOf(offsets, offsets.length * 2);
    }
    offsets[values.size()] = offset;
    values.add(value);
    return this;
  }

  /** The bits from an offset on, with zeros where no value lies. */
  public int read(long offset, Type type) {
    int first = floorIndex(offsets, values.size(), offset);
    if (first < 0 || end(first) <= offset) {
      first++;
    }
    int last = floorIndex(offsets, values.size(), offset + type.bits() - 1);
    if (first > last) {
      return body.zero(type);
    }
    if (areUndefined(first, last) && offsets[first] <= offset) {
      return end(last) >= offset + type.bits() ? body.undef(type) : body.zero(type);
    }
    Type stored = body.type(values.get(first));
    boolean isWhole = offsets[first] == offset && stored.bits() == type.bits();
    if (!isWhole && !body.isLowered() && type.isVector() && type.lane().bits() % 8 == 0) {
      return byLanes(offset, type, stored.lane());
    }
    int bits =
        first == last
            ? within(values.get(first), offset - offsets[first], type)
            : joined(first, last, offset, type);
    return b.reinterpret(bits, type);
  }

  /** Narrow lanes are read a register at a time where the values are that wide. */
  private int byLanes(long offset, Type type, Type stored) {
    boolean wider = stored.bits() > type.lane().bits() && stored.bits() % 8 == 0;
    Type unit =
        wider && type.bits() % stored.bits() == 0 ? RegisterTypes.bitsOf(stored) : type.lane();
    int[] lanes =
        Values.each(type.bits() / unit.bits(), i -> read(offset + (long) i * unit.bits(), unit));
    int whole =
        lanes.length == 1 && wider ? lanes[0] : b.build(Type.vector(unit, lanes.length), lanes);
    return b.reinterpret(whole, type);
  }

  private long end(int index) {
    return offsets[index] + body.type(values.get(index)).bits();
  }

  private boolean areUndefined(int first, int last) {
    for (int i = first; i <= last; i++) {
      if (!body.is(values.get(i), Op.UNDEF)) {
        return false;
      }
    }
    return true;
  }

  /**
   * A range that overlaps one value alone. It starts before that value if the offset is negative.
   */
  private int within(int value, long offset, Type type) {
    Type whole = body.type(value);
    int bits = type.bits();
    if (offset == 0 && whole.bits() == bits) {
      return value;
    }
    boolean isPart = offset >= 0 && offset % bits == 0 && bits % 8 == 0;
    boolean hasLanes = !body.isLowered() && (whole.isVector() || whole.bits() > Long.SIZE);
    if (isPart && hasLanes && whole.bits() % bits == 0) {
      Type lanes = Type.vector(RegisterTypes.bitsOf(type), whole.bits() / bits);
      int vector = lanes.lanes() == whole.lanes() ? value : b.reinterpret(value, lanes);
      return b.extract(vector, offset / bits);
    }
    boolean isLane = isPart && bits <= 16 && body.isLowered();
    if (isLane && whole.bits() == 32) {
      Type lane = whole.lane().bits() == bits ? whole.lane() : type;
      return b.extract(b.reinterpret(value, Type.vector(lane, 32 / bits)), offset / bits);
    }
    if (isLane && whole.bits() == 16) {
      return within(b.resize(Bits.of(b, value), Type.I32, false), offset, type);
    }
    if (isLane && whole.bits() % 32 == 0) {
      return within(within(value, offset & -32, Type.I32), offset & 31, type);
    }
    int integer = b.reinterpret(value, RegisterTypes.bitsOf(whole));
    if (offset > 0) {
      integer = b.binaryWith(Op.LSHR, integer, offset);
    }
    integer = b.resize(integer, RegisterTypes.bitsOf(type), false);
    return offset < 0 ? b.binaryWith(Op.SHL, integer, -offset) : integer;
  }

  private int joined(int first, int last, long offset, Type type) {
    Type lane = body.type(values.get(first));
    int count = last - first + 1;
    boolean isLanes = (lane.bits() == 8 || lane.bits() == 16) && lane.bits() * count == type.bits();
    if (body.isLowered() && isLanes && type.bits() <= 32 && offsets[first] == offset) {
      Type word = Type.vector(lane, 32 / lane.bits());
      int packed =
          Values.ofLanes(
              b,
              word,
              i -> i < count ? read(offset + (long) i * lane.bits(), lane) : body.undef(lane));
      return type.bits() == 32 ? packed : within(packed, 0, RegisterTypes.bitsOf(type));
    }
    Type integer = RegisterTypes.bitsOf(type);
    int lowBits = Integer.highestOneBit(type.bits() - 1);
    int low = read(offset, Type.integer(lowBits));
    int high = read(offset + lowBits, Type.integer(type.bits() - lowBits));
    return Bits.join(b, low, high, integer);
  }
}
