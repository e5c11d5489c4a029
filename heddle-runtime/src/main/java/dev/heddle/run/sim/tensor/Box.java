package dev.heddle.run.sim.tensor;

import dev.heddle.run.TensorMap;
import dev.heddle.run.TensorMap.Dimension;
import dev.heddle.run.TensorMap.Swizzle;

/** The part of a tensor that one copy moves, as chunks in shared memory and bytes in global. */
public final class Box {
  /** Is told of each chunk. */
  public interface Visitor {
    /** Only so many bytes at the global address, perhaps none, are inside the tensor. */
    void visit(long shared, long global, int inside);
  }

  private final TensorMap map;
  private final int perChunk;

  public Box(TensorMap map) {
    this.map = map;
    perChunk = Chunks.BITS / map.type().sharedBits();
  }

  /** Returns how many bytes of global memory fill a chunk. */
  public int chunkBytes() {
    return perChunk * map.type().bits() / Byte.SIZE;
  }

  /** Returns whether a box can start at an element of a row. */
  public boolean canStartAt(int column) {
    boolean padded = chunkBytes() < Chunks.BYTES;
    return column % (padded ? map.dimensions().getFirst().box() : perChunk) == 0;
  }

  /** Walks the box at some coordinates, and returns the shared address after it. */
  public long walk(int[] start, long shared, Visitor visitor) {
    return walk(start.length - 1, start, map.address(), true, shared, visitor);
  }

  private long walk(
      int axis, int[] start, long global, boolean inside, long shared, Visitor visitor) {
    if (axis == 0) {
      return walkRow(start[0], global, inside, shared, visitor);
    }
    Dimension dimension = map.dimensions().get(axis);
    for (long i = start[axis]; i < (long) start[axis] + dimension.box(); i += dimension.step()) {
      boolean within = inside && i >= 0 && i < dimension.size();
      shared = walk(axis - 1, start, global + i * dimension.stride(), within, shared, visitor);
    }
    return shared;
  }

  /** A swizzled row takes the swizzle's whole span, even if it is shorter. */
  private long walkRow(int start, long global, boolean inside, long shared, Visitor visitor) {
    Dimension row = map.dimensions().getFirst();
    int bits = map.type().bits();
    long next = shared;
    for (long i = start; i < (long) start + row.box(); i += perChunk, next += Chunks.BYTES) {
      int elements = inside && i >= 0 ? Math.clamp(row.size() - i, 0, perChunk) : 0;
      visitor.visit(
          Chunks.swizzled(map.swizzle(), next, 0),
          global + i * bits / Byte.SIZE,
          elements * bits / Byte.SIZE);
    }
    return map.swizzle() == Swizzle.NONE ? next : shared + map.swizzle().span();
  }
}
