package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.memory.Garbage;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.memory.RegionMap;
import dev.heddle.run.sim.ptx.Space;

/** One thread's local memory. */
public final class ThreadStack {
  private static final int MAX_BYTES = 512 << 10;

  private final RegionMap regions = RegionMap.of(Space.LOCAL);
  private final Garbage garbage;
  private final int lane;
  private long bytes;

  ThreadStack(Garbage garbage, int lane) {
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

  public long top() {
    return regions.top();
  }

  /** Drops the variables pushed since {@link #top} gave an address. */
  public void popTo(long address) {
    bytes -= regions.popTo(address);
  }

  RegionMap regions() {
    return regions;
  }
}
