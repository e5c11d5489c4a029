package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Fingerprint;
import dev.heddle.run.sim.memory.Garbage;
import dev.heddle.run.sim.memory.Journal;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a host thread keeps while it runs a launch's warps. Decoded code is shared and never
 * changes, so all that an instruction counts or remembers is here.
 */
public final class Worker {
  private static final int PORTS = 4096;

  /** Ends a speculation. */
  private static final class OutOfOrder extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutOfOrder() {
      super(null, null, false, false);
    }
  }

  /** Registers that a call has left, and how many fresh starts there had been by then. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Spare(long[] registers, long starts) {}

  private final Grid grid;
  private final Garbage garbage = new Garbage(0);
  private final @Nullable Counters counters;
  private final @Nullable Port[] ports = new Port[PORTS];
  private final IdentityHashMap<Routine, ArrayDeque<Spare>> spareRegisters =
      new IdentityHashMap<>();
  private Window[] windows = {};
  private long starts;

  /** Whether, in this round, anything changed that another thread can see. */
  boolean changed;

  /** Whether, in this round, a thread looked at memory that another may be about to change. */
  boolean polled;

  /** Where accesses to global memory go, if this worker runs clusters ahead of their turn. */
  @Nullable Journal journal;

  long time;
  long executed;
  long finishedBlocks;

  Worker(Grid grid) {
    this.grid = grid;
    counters = grid.options().statistics() ? new Counters() : null;
  }

  /**
   * Comes before whatever reads or changes state of the whole launch or module, such as the time or
   * the heap. If the cluster is running ahead of its turn, it is dropped and later runs in order.
   */
  public void needsOrder() {
    if (journal != null) {
      throw new OutOfOrder();
    }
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
    needsOrder();
    time += elapsed;
    return time;
  }

  /** Writes what a thread prints. */
  public void print(byte[] text) {
    needsOrder();
    changed = true;
    grid.print(text);
  }

  /** Returns at least so many windows, for one compiled loop at a time. */
  public Window[] windows(int count) {
    if (windows.length < count) {
      windows = new Window[count];
      Arrays.setAll(windows, _ -> new Window());
    }
    return windows;
  }

  Port portOf(Access access, Warp warp) {
    Port port = ports[access.number & (PORTS - 1)];
    if (port == null || port.access != access) {
      port = new Port(access, warp);
      ports[access.number & (PORTS - 1)] = port;
    }
    return port.open(warp);
  }

  /** Forgets what earlier clusters have left behind, before one that starts alone. */
  void startAfresh(long cluster) {
    starts++;
    garbage.restart(Fingerprint.of(Fingerprint.of(1, grid.options().schedule()), cluster));
  }

  /** Has this run ahead from now on, with an empty journal and no counts. */
  void startChunk(Journal empty) {
    journal = empty;
    Arrays.fill(ports, null);
    time = 0;
    executed = 0;
    finishedBlocks = 0;
  }

  /** Returns registers for a call: those of an earlier one if it can, as they were left. */
  long[] takeRegisters(Routine routine) {
    Spare spare = sparesOf(routine).poll();
    if (spare == null) {
      return grid.templateOf(routine, this).clone();
    }
    if (spare.starts() != starts) {
      long[] template = grid.templateOf(routine, this);
      System.arraycopy(template, 0, spare.registers(), 0, template.length);
    }
    return spare.registers();
  }

  void giveBack(Routine routine, long[] registers) {
    sparesOf(routine).push(new Spare(registers, starts));
  }

  private ArrayDeque<Spare> sparesOf(Routine routine) {
    return spareRegisters.computeIfAbsent(routine, _ -> new ArrayDeque<>());
  }
}
