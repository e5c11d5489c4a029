package dev.heddle.run.sim.race;

import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Warp;
import java.util.Arrays;

/** A warp's threads, and the time that stamps their accesses. Each release moves it on. */
final class WarpClocks {
  final int id;
  final int block;
  final int cluster;
  int time = 1;

  private final Topology topology;
  private final ThreadClocks[] threads;

  WarpClocks(Topology topology, Warp warp) {
    this.topology = topology;
    id = topology.idOf(warp);
    block = topology.blockOf(id);
    cluster = topology.clusterOf(id);
    threads = new ThreadClocks[warp.grid().width()];
    Arrays.setAll(threads, lane -> new ThreadClocks(this, lane));
  }

  ThreadClocks thread(int lane) {
    return threads[lane];
  }

  boolean hasClusters() {
    return topology.hasClusters();
  }

  /** Returns a clock with all that some lanes have done so far. */
  Clock release(Clock known, int lanes) {
    return known.with(topology.clockHeight(), id, lanes, time++);
  }

  /** Arrives at a barrier. */
  void arrive(Channel channel, int lanes, Ordering ordering, Scope scope) {
    Clock known = Clock.EMPTY;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      ThreadClocks thread = threads[Lanes.first(rest)];
      known = known.join(thread.known);
      if (!ordering.releases()) {
        channel.publish(this, thread.released);
      }
    }
    if (ordering.releases()) {
      channel.publish(this, Views.NONE.with(scope, release(known, lanes)));
    }
  }

  /** Leaves a barrier. Lanes that knew the same before know the same after, and share one clock. */
  void depart(Channel channel, int lanes, Ordering ordering, Scope scope) {
    Views views = channel.readBy(this);
    boolean complete =
        ordering.acquires()
            && views.device() == Clock.EMPTY
            && (scope != Scope.BLOCK || views.cluster() == Clock.EMPTY);
    Clock before = null;
    Clock after = Clock.EMPTY;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      ThreadClocks thread = threads[Lanes.first(rest)];
      if (!complete) {
        thread.learn(views, ordering, scope);
        continue;
      }
      if (thread.known != before) {
        before = thread.known;
        after = views.acquiredBy(before, scope);
      }
      thread.known = after;
    }
  }
}
