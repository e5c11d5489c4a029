package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import dev.heddle.run.Limit;
import dev.heddle.run.sim.memory.Garbage;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.memory.RegionMap;
import dev.heddle.run.sim.ptx.Space;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's local memory. A GPU's driver makes room for the frames that it can foresee, so only
 * what recursion and {@code alloca} add counts against {@link Limit#STACK}.
 */
public final class ThreadStack {
  private static final long MAX_BYTES = Limit.STACK.maxBytes();

  /** The least that a recursive call keeps on a GPU's stack: its return address. */
  private static final int CALL_BYTES = 8;

  /** The unforeseen bytes that the stack held once something was pushed at an address. */
  private record Growth(long address, long bytes) {}

  private final RegionMap regions = RegionMap.of(Space.LOCAL);
  private final Garbage garbage;
  private final int lane;
  private final long limit;
  private final ArrayDeque<Growth> growth = new ArrayDeque<>(0);
  private long bytes;
  private Region latest = Region.NONE;

  ThreadStack(Garbage garbage, int lane, long limit) {
    this.limit = limit;
    this.garbage = garbage;
    this.lane = lane;
  }

  /** Returns a new variable, full of garbage. */
  public Region push(String name, long size, int alignment) {
    if (size < 0 || size > MAX_BYTES - bytes) {
      String cause =
          "stack overflow: " + name + " does not fit in a thread's " + MAX_BYTES + " bytes";
      throw new Halt(Fault.Kind.OTHER, lane, cause, name);
    }
    bytes += size;
    return regions.allocate(name, size, alignment).scramble(garbage);
  }

  /** Returns a new variable for an {@code alloca}. */
  public Region pushUnforeseen(String name, long size, int alignment) {
    grow(name, size);
    return push(name, size, alignment);
  }

  /** Makes room for a call, in a recursion, whose variables have so many bytes. */
  void recurse(long variableBytes) {
    grow("the recursion", variableBytes + CALL_BYTES);
    regions.allocate("a return address", 0, CALL_BYTES);
  }

  public long top() {
    return regions.top();
  }

  /** Drops the variables pushed since {@link #top} gave an address. */
  public void popTo(long address) {
    latest = Region.NONE;
    bytes -= regions.popTo(address);
    while (!growth.isEmpty() && growth.getLast().address() >= address) {
      growth.removeLast();
    }
  }

  /**
   * Returns this thread's variable with the address and size of another thread's, if it has one.
   */
  @Nullable Region twinOf(Region other) {
    if (latest.base() != other.base()) {
      latest = Objects.requireNonNullElse(regions.nearest(other.base()), Region.NONE);
    }
    return latest.base() == other.base() && latest.size() == other.size() ? latest : null;
  }

  RegionMap regions() {
    return regions;
  }

  private void grow(String what, long size) {
    long before = growth.isEmpty() ? 0 : growth.getLast().bytes();
    if (size < 0 || size > limit - before) {
      String cause = "stack overflow: " + what + " passes the stack limit of " + limit + " bytes";
      throw new Halt(Fault.Kind.OTHER, lane, cause + "; raise it with --stack or setLimit");
    }
    growth.add(new Growth(top(), before + size));
  }
}
