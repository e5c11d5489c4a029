package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cluster's barrier, at which each thread arrives and later waits. */
public final class ClusterBarrier {
  private static final class Phase {
    final Monitor.Meeting meeting;
    int missing;

    Phase(Monitor.Meeting meeting, int missing) {
      this.meeting = meeting;
      this.missing = missing;
    }
  }

  private final Grid grid;

  /** The phase that each thread has arrived at and not yet waited for. */
  private final Map<Integer, Phase> arrivals = new HashMap<>();

  private @Nullable Phase current;
  private int liveThreads;

  ClusterBarrier(Grid grid) {
    this.grid = grid;
    liveThreads = (int) (grid.clusterSize().count() * grid.launch().block().count());
  }

  public void arrive(Warp warp, int lanes, Ordering ordering) {
    if (current == null || current.missing == 0) {
      current = new Phase(grid.monitor().newMeeting(), liveThreads);
    }
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      if (arrivals.put(thread(warp, Lanes.first(rest)), current) != null) {
        String cause = "the thread arrives at its cluster's barrier twice without waiting";
        throw new Halt(Fault.Kind.OTHER, Lanes.first(rest), cause);
      }
    }
    current.meeting.arrive(warp, lanes, ordering, Scope.CLUSTER);
    current.missing -= Integer.bitCount(lanes);
  }

  /** Returns the wait of some lanes for the phase at which they arrived. */
  public Wait await(Warp warp, int lanes) {
    Phase phase = null;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      phase = arrivals.remove(thread(warp, Lanes.first(rest)));
      if (phase == null) {
        String cause = "deadlock: the thread waits at its cluster's barrier without having arrived";
        throw new Halt(Fault.Kind.DEADLOCK, Lanes.first(rest), cause);
      }
    }
    Phase awaited = Objects.requireNonNull(phase);
    return new Wait() {
      @Override
      public boolean tryFinish() {
        if (awaited.missing == 0) {
          awaited.meeting.depart(warp, lanes, Ordering.ACQUIRE, Scope.CLUSTER);
        }
        return awaited.missing == 0;
      }

      @Override
      public String describe() {
        return "at its cluster's barrier for " + awaited.missing + " threads";
      }
    };
  }

  void exited(Warp warp, int lanes) {
    liveThreads -= Integer.bitCount(lanes);
    for (int rest = lanes; rest != 0 && current != null && current.missing > 0; rest &= rest - 1) {
      current.missing -= arrivals.get(thread(warp, Lanes.first(rest))) == current ? 0 : 1;
    }
  }

  private int thread(Warp warp, int lane) {
    return warp.block().rank() * (int) grid.launch().block().count() + warp.firstThread() + lane;
  }
}
