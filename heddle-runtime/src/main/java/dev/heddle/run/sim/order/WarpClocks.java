package dev.heddle.run.sim.order;

import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Warp;
import java.util.Arrays;

/** A warp's threads, and the time that stamps their accesses. */
public final class WarpClocks {
  public final int id;
  final int block;
  final int cluster;
  final Topology topology;

  private final ThreadClocks[] threads;
  private int time = 1;

  /** Whether a release holds the present time, which a later access must therefore not have. */
  private boolean timeIsReleased;

  WarpClocks(Topology topology, Warp warp) {
    this.topology = topology;
    id = topology.idOf(warp);
    block = topology.blockOf(id);
    cluster = topology.clusterOf(id);
    threads = new ThreadClocks[warp.grid().width()];
    Arrays.setAll(threads, lane -> new ThreadClocks(this, lane));
  }

  public ThreadClocks thread(int lane) {
    return threads[lane];
  }

  /** Comes before each access, so that no earlier release holds it. */
  public void beginAccess() {
    if (timeIsReleased) {
      time++;
      timeIsReleased = false;
    }
  }

  /** Returns the time of the access that has begun. */
  public int time() {
    return time;
  }

  /**
   * Returns those lanes of a warp whose accesses at a time do not precede a lane's next one in base
   * causality order.
   */
  public int unordered(int lane, int warp, int lanes, int when) {
    int others = warp == id && when <= time ? lanes & ~(1 << lane) : lanes;
    return others == 0 ? 0 : threads[lane].known.unknown(warp, others, when);
  }

  /** Returns a clock with all that some lanes know and have done so far. */
  public Clock past(int lanes) {
    Clock known = Clock.EMPTY;
    Clock previous = Clock.EMPTY;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      Clock own = threads[Lanes.first(rest)].known;
      known = own == previous ? known : known.join(own);
      previous = own;
    }
    return release(known, lanes);
  }

  Clock release(Clock known, int lanes) {
    timeIsReleased = true;
    return known.with(id, lanes, time);
  }

  /** Arrives at a barrier, and returns what its channel then holds. */
  Channel arrive(Channel channel, int lanes, Ordering ordering, Scope scope) {
    if (ordering.releases()) {
      return channel.with(this, Views.NONE.with(scope, past(lanes)));
    }
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      channel = channel.with(this, threads[Lanes.first(rest)].released);
    }
    return channel;
  }

  /** Leaves a barrier. */
  void depart(Channel channel, int lanes, Ordering ordering, Scope scope) {
    Views views = channel.readBy(this);
    if (ordering.acquires()
        && views.device() == Clock.EMPTY
        && (scope != Scope.BLOCK || views.cluster() == Clock.EMPTY)) {
      acquire(views, lanes, scope);
      return;
    }
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      threads[Lanes.first(rest)].learn(views, ordering, scope);
    }
  }

  /** Lanes that knew the same before know the same after, and share one clock. */
  void acquire(Views views, int lanes, Scope scope) {
    Clock before = null;
    Clock after = Clock.EMPTY;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      ThreadClocks thread = threads[Lanes.first(rest)];
      if (thread.known != before) {
        before = thread.known;
        after = views.acquiredBy(before, scope);
      }
      thread.known = after;
    }
  }
}
