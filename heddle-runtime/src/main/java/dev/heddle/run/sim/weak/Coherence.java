package dev.heddle.run.sim.weak;

import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.order.Topology;
import dev.heddle.run.sim.order.WarpClocks;

/**
 * The PTX memory model's axioms, over the history of one word. A set of its writes has bit 0 for
 * the latest, bit 1 for the one before, and so on.
 *
 * <ul>
 *   <li>Coherence: a write hides those that precede it in causality order, and the morally strong
 *       ones before it. Writes that race hide nothing, so threads may disagree on their order.
 *   <li>Causality: a read cannot get a write that is hidden by one that precedes the read.
 *   <li>Atomicity: nor can an atomic get one that a morally strong write hides.
 * </ul>
 */
final class Coherence {
  /** How many values a history holds. */
  static final int DEPTH = 8;

  private final Topology topology;

  /** Before sm_70 a warp runs as one, and each lane sees at once what another has written. */
  private final boolean lockstep;

  Coherence(Topology topology, boolean lockstep) {
    this.topology = topology;
    this.lockstep = lockstep;
  }

  /** Returns the writes that a load or an atomic may read. The latest is always among them. */
  int readable(Write latest, Site site, WarpClocks warp, int lane) {
    int readable = 0;
    int hidden = 0;
    int bit = 1;
    for (Write write = latest; write != null && hidden != -bit; write = write.older) {
      if ((hidden & bit) == 0) {
        readable |= bit;
        hidden |= comesBefore(write, site, warp, lane) ? write.hides * (bit << 1) : 0;
      }
      hidden &= ~bit;
      bit <<= 1;
    }
    return readable;
  }

  /**
   * Returns the writes that a new one hides.
   *
   * @param source the write that it read, if it is an atomic
   */
  int hiddenBy(Write latest, Site site, WarpClocks warp, int lane, Write source) {
    int hidden = 0;
    int bit = 1;
    for (Write write = latest; write != null; write = write.older, bit <<= 1) {
      if ((hidden & bit) == 0 && (write == source || comesBefore(write, site, warp, lane))) {
        hidden |= bit | write.hides * (bit << 1);
      }
    }
    return (hidden | -bit) == Write.ALL ? Write.ALL : hidden;
  }

  /**
   * Returns whether a store can go before the latest write in coherence order, although it runs
   * later. That write must be a store too: nothing comes between an atomic and what it read.
   */
  boolean mayGoBefore(Write latest, Site site, WarpClocks warp, int lane) {
    return isWordStore(site)
        && latest.site != null
        && isWordStore(latest.site)
        && latest.hides == Write.ALL
        && !precedes(latest, warp, lane);
  }

  /** Returns whether a strong read of a write binds the reads that follow it. */
  boolean observes(Site site, WarpClocks warp, Write write) {
    return write.site != null && isTotallyOrdered(site, warp, write.site, write.warp);
  }

  /** Returns whether an access must take a write into account. */
  private boolean comesBefore(Write write, Site site, WarpClocks warp, int lane) {
    return precedes(write, warp, lane) || (site.writes() && observes(site, warp, write));
  }

  /** The oldest value has no observers on record, so it counts as seen by all. */
  private boolean precedes(Write write, WarpClocks warp, int lane) {
    return write.older == null || (lockstep && write.warp == warp.id) || write.precedes(warp, lane);
  }

  /** A write of part of a word carries the other bytes along, so it is ordered with every write. */
  private boolean isTotallyOrdered(Site site, WarpClocks warp, Site other, int otherWarp) {
    return isPartial(site)
        || isPartial(other)
        || topology.areMorallyStrong(site, warp.id, other, otherWarp);
  }

  private static boolean isPartial(Site site) {
    return site.writes() && (site.bytes() % Integer.BYTES != 0 || site.skipped() != 0);
  }

  private static boolean isWordStore(Site site) {
    return site.operation() == Operation.STORE && site.bytes() == Integer.BYTES && !isPartial(site);
  }
}
