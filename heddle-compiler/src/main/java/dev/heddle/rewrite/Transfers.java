package dev.heddle.rewrite;

import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;
import java.util.ArrayList;
import java.util.List;

/** Moves a value of any type to or from memory in the fewest accesses that PTX has. */
public final class Transfers {

  /** Builds one legal read at a byte offset. */
  public interface Source {
    int read(long offset, Type type);
  }

  /** Builds one legal write at a byte offset. */
  public interface Sink {
    void write(long offset, int value);
  }

  /** One access of a plan. */
  private record Chunk(long offset, Type type) {}

  private final Builder b;
  private final RegisterTypes registers;
  private final Target target;

  public Transfers(Builder b, Target target) {
    this.b = b;
    this.target = target;
    registers = new RegisterTypes(target);
  }

  /** The type that moves a power of two of bytes whose meaning does not matter. */
  public static Type raw(int bytes) {
    return bytes <= 8 ? Type.integer(bytes * 8L) : Type.vector(Type.I32, bytes / 4);
  }

  /** The space that operand 0 points into. */
  public static AddressSpace space(Body body, int access) {
    return body.type(body.operand(access, 0)).space();
  }

  /** How a part of an access is made, at an offset from its start. */
  public static long at(long access, long offset) {
    return Access.withAlignment(access, Access.alignmentAt(Access.alignment(access), offset));
  }

  /** The bytes of the widest access at an alignment in a space. */
  public int widest(int alignment, AddressSpace space) {
    boolean has256 = space == AddressSpace.GLOBAL && target.has(Feature.ACCESS_256);
    return Math.min(alignment, has256 ? 2 * Access.WIDEST : Access.WIDEST);
  }

  /** Whether one access, of so many bytes at most, moves the type as it is. */
  public boolean isOneAccess(Type type, int widest) {
    int bits = type.bits();
    if (bits < 8 || bits > widest * 8 || Integer.bitCount(bits) != 1) {
      return false;
    }
    if (type.isScalar()) {
      return bits <= 64;
    }
    int laneBits = type.lane().bits();
    boolean isTuple =
        type.lanes() > 1 && (laneBits == 32 || laneBits == 64) && !type.lane().isPointer();
    return isTuple || registers.isPacked(type);
  }

  public int read(Type type, int widest, Source source) {
    if (isOneAccess(type, widest)) {
      return source.read(0, type);
    }
    Layout layout = new Layout(type);
    BitString bits = new BitString(b);
    for (Chunk chunk : plan(layout, widest)) {
      int value = source.read(chunk.offset, chunk.type);
      for (int i = 0; i < chunk.type.lanes(); i++) {
        bits.add(laneOffset(chunk, i), chunk.type.isVector() ? b.extract(value, i) : value);
      }
    }
    return layout.putTogether(b, bits);
  }

  public void write(int value, int widest, Sink sink) {
    Type type = b.body().type(value);
    if (isOneAccess(type, widest)) {
      sink.write(0, value);
      return;
    }
    Layout layout = new Layout(type);
    BitString bits = layout.takeApart(b, value);
    for (Chunk chunk : plan(layout, widest)) {
      int[] lanes = new int[chunk.type.lanes()];
      for (int i = 0; i < lanes.length; i++) {
        lanes[i] = bits.read(laneOffset(chunk, i), chunk.type.lane());
      }
      sink.write(chunk.offset, chunk.type.isVector() ? b.build(chunk.type, lanes) : lanes[0]);
    }
  }

  /** Reads bytes whose meaning does not matter, and hands each access's value on. */
  public static void copy(long size, int widest, Source source, Sink sink) {
    for (long offset = 0; offset < size; ) {
      int bytes = widthAt(offset, size, widest);
      sink.write(offset, source.read(offset, raw(bytes)));
      offset += bytes;
    }
  }

  private static long laneOffset(Chunk chunk, int lane) {
    return chunk.offset * 8 + (long) lane * chunk.type.lane().bits();
  }

  /** Covers each run of scalars that has no padding in it, widest accesses first. */
  private static List<Chunk> plan(Layout layout, int widest) {
    List<Chunk> chunks = new ArrayList<>();
    for (int next = 0; next < layout.count(); ) {
      long offset = layout.start(next);
      long end = offset;
      while (next < layout.count() && layout.start(next) <= end) {
        end = layout.end(next++);
      }
      while (offset < end) {
        int bytes = widthAt(offset, end, widest);
        chunks.add(new Chunk(offset, typeFor(bytes, layout.scalarAt(offset))));
        offset += bytes;
      }
    }
    return chunks;
  }

  private static int widthAt(long offset, long end, int widest) {
    return (int) Math.min(Access.alignmentAt(widest, offset), Long.highestOneBit(end - offset));
  }

  /** Uses the registers that the first scalar wants, so that most accesses need no casts. */
  private static Type typeFor(int bytes, Type scalar) {
    int bits = bytes * 8;
    if (scalar.bits() == bits && bits <= 64) {
      return scalar;
    }
    boolean keepsType = scalar == Type.FLOAT || scalar == Type.DOUBLE;
    Type lane = keepsType ? scalar : scalar.bits() >= 64 ? Type.I64 : Type.I32;
    return bits <= lane.bits() ? Type.integer(bits) : Type.vector(lane, bits / lane.bits());
  }
}
