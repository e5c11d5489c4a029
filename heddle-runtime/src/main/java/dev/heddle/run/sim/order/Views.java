package dev.heddle.run.sim.order;

import dev.heddle.run.sim.machine.Scope;

/** Knowledge that passes between threads of one block, of one cluster, and of the whole device. */
public record Views(Clock block, Clock cluster, Clock device) {
  static final Views NONE = new Views(Clock.EMPTY, Clock.EMPTY, Clock.EMPTY);

  boolean isEmpty() {
    return block == Clock.EMPTY && cluster == Clock.EMPTY && device == Clock.EMPTY;
  }

  /** Returns these views with a later clock at each distance that a scope reaches. */
  Views with(Scope scope, Clock later) {
    return new Views(
        later,
        scope.covers(Scope.CLUSTER) ? later : cluster,
        scope.covers(Scope.DEVICE) ? later : device);
  }

  Views join(Views other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    return new Views(
        block.join(other.block), cluster.join(other.cluster), device.join(other.device));
  }

  /** Returns a clock with what an acquire of a scope learns from these views. */
  Clock acquiredBy(Clock known, Scope scope) {
    Clock wide = scope.covers(Scope.DEVICE) ? known.join(device) : known;
    return (scope.covers(Scope.CLUSTER) ? wide.join(cluster) : wide).join(block);
  }
}
