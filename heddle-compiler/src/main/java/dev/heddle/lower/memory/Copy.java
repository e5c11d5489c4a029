package dev.heddle.lower.memory;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Transfers;
import dev.heddle.util.IntList;

/** The two ends of a memcpy, memmove or memset, and the accesses that move parts of it. */
final class Copy {
  /** The bytes that are read before they are written: enough to hide latency, in few registers. */
  private static final int BATCH = 32;

  private final Builder b;
  private final Body body;
  private final int destination;
  private final int source;
  private final boolean fills;
  private final boolean mayOverlap;
  private final long volatility;
  private final int destinationAlignment;
  private final int sourceAlignment;

  /** For a memset, the source is the byte. */
  Copy(Builder b, Op op, int destination, int source, long access) {
    this.b = b;
    this.destination = destination;
    body = b.body();
    fills = op == Op.MEMSET;
    this.source =
        fills ? b.binaryWith(Op.MUL, b.resize(source, Type.I32, false), 0x0101_0101) : source;
    mayOverlap =
        op == Op.MEMMOVE && body.type(destination).space().overlaps(body.type(source).space());
    volatility = access & Access.VOLATILE;
    destinationAlignment = Math.min(Access.alignment(access), Access.WIDEST);
    sourceAlignment =
        fills ? destinationAlignment : Math.min(Access.sourceAlignment(access), Access.WIDEST);
  }

  int destination() {
    return destination;
  }

  int source() {
    return source;
  }

  boolean fills() {
    return fills;
  }

  boolean mayOverlap() {
    return mayOverlap;
  }

  /** The alignment that both ends are known to have. */
  int alignment() {
    return Math.min(destinationAlignment, sourceAlignment);
  }

  /**
   * Moves so many bytes from an offset that keeps both alignments, or from the start if that is
   * none. Ends that may overlap are read in full before any is written.
   */
  void moveAtOnce(int offset, long size) {
    long batch = mayOverlap ? size : BATCH;
    for (long start = 0; start < size; start += batch) {
      int from = fills ? NONE : b.pointerAt(at(source, offset), start);
      moveBatch(b.pointerAt(at(destination, offset), start), from, Math.min(batch, size - start));
    }
  }

  private void moveBatch(int to, int from, long size) {
    IntList values = new IntList();
    Transfers.copy(
        size,
        Math.max(destinationAlignment, sourceAlignment),
        (start, type) -> read(from, start, type, sourceAlignment),
        (start, value) -> values.add(value));
    long start = 0;
    for (int i = 0; i < values.size(); i++) {
      write(to, start, values.get(i), destinationAlignment);
      start += body.type(values.get(i)).size();
    }
  }

  /** Moves one unit at an offset where both ends are aligned to its size. */
  void moveAligned(int offset, int bytes) {
    int value = read(fills ? NONE : at(source, offset), 0, Transfers.raw(bytes), bytes);
    write(at(destination, offset), 0, value, bytes);
  }

  /** An end of the copy plus an offset of any integer type, or none. */
  int at(int pointer, int offset) {
    if (offset == NONE) {
      return pointer;
    }
    return b.pointerAdd(
        pointer, b.resize(offset, Builder.offsetType(body.type(pointer)), false), 0);
  }

  int read(int pointer, long offset, Type type, int alignment) {
    if (!fills) {
      return b.load(type, b.pointerAt(pointer, offset), access(alignment, offset));
    }
    if (type.isVector()) {
      return b.splat(type, source);
    }
    return type == Type.I64 ? Bits.join(b, source, source, type) : b.resize(source, type, false);
  }

  void write(int pointer, long offset, int value, int alignment) {
    b.store(b.pointerAt(pointer, offset), value, access(alignment, offset));
  }

  private long access(int alignment, long offset) {
    return Access.aligned(Access.alignmentAt(alignment, offset)) | volatility;
  }
}
