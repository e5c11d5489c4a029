package dev.heddle.run.sim.race;

import dev.heddle.run.sim.order.Topology;
import dev.heddle.run.sim.order.WordMap;

/** What the checker remembers of a launch's accesses, and the races that it has found in them. */
final class Ledger {
  /** Each word's {@link History} of weak accesses, and of strong ones of less than device scope. */
  final WordMap<int[]> narrow = new WordMap<>(History.EMPTY);

  /** That of its strong accesses of device or system scope, which cannot race with each other. */
  final WordMap<int[]> wide = new WordMap<>(History.EMPTY);

  final Sites sites = new Sites();
  final Topology topology;
  final Thinning thinning;
  final Reports reports;

  /** Whether two stores of the same value race. */
  final boolean reportsSameValues;

  /** How many strong writes the launch has made. */
  int strongWrites;

  Ledger(Topology topology, boolean reportsSameValues) {
    this.topology = topology;
    this.reportsSameValues = reportsSameValues;
    thinning = new Thinning(topology, sites);
    reports = new Reports(topology);
  }
}
