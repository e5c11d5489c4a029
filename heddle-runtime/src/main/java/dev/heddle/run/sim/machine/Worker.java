package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Garbage;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a host thread keeps while it runs a launch's warps. Decoded code is shared and never
 * changes, so all that an instruction counts or remembers is here.
 */
public final class Worker {
  private static final int PORTS = 4096;

  private final Grid grid;
  private final Garbage garbage;
  private final @Nullable Counters counters;
  private final @Nullable Port[] ports = new Port[PORTS];
  private final IdentityHashMap<Routine, ArrayDeque<long[]>> spareRegisters =
      new IdentityHashMap<>();
  private long time;

  /** Whether, in this round, anything changed that another thread can see. */
  boolean changed;

  /** Whether, in this round, a thread looked at memory that another may be about to change. */
  boolean polled;

  long finishedBlocks;

  Worker(Grid grid) {
    this.grid = grid;
    garbage = new Garbage(grid.options().schedule());
    counters = grid.options().statistics() ? new Counters() : null;
  }

  public Grid grid() {
    return grid;
  }

  public Garbage garbage() {
    return garbage;
  }

  /** Returns the statistics so far, if the launch keeps any. */
  public @Nullable Counters counters() {
    return counters;
  }

  /** Notes a change that another thread can see, so that nobody is taken for deadlocked yet. */
  public void changed() {
    changed = true;
  }

  /** Lets some simulated cycles or nanoseconds pass, and returns the time. */
  public long tick(long elapsed) {
    time += elapsed;
    return time;
  }

  /** Writes what a thread prints. */
  public void print(byte[] text) {
    changed = true;
    grid.print(text);
  }

  Port portOf(Access access, Warp warp) {
    Port port = ports[access.number & (PORTS - 1)];
    if (port == null || port.access != access) {
      port = new Port(access, warp);
      ports[access.number & (PORTS - 1)] = port;
    }
    return port.open(warp);
  }

  /** Returns registers for a call: those of an earlier one if it can, as they were left. */
  long[] takeRegisters(Routine routine) {
    long[] spare = sparesOf(routine).poll();
    return spare != null ? spare : grid.templateOf(routine).clone();
  }

  void giveBack(Routine routine, long[] registers) {
    sparesOf(routine).push(registers);
  }

  private ArrayDeque<long[]> sparesOf(Routine routine) {
    return spareRegisters.computeIfAbsent(routine, _ -> new ArrayDeque<>());
  }
}
