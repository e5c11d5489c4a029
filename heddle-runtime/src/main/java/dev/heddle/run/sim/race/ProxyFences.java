package dev.heddle.run.sim.race;

import dev.heddle.run.sim.order.Clock;
import dev.heddle.run.sim.order.WarpClocks;
import dev.heddle.run.sim.ptx.Space;

/**
 * The ordinary writes that a {@code fence.proxy.async} has shown to the asynchronous proxy: those
 * that precede the fence. Any fence that has run counts for every later access, whichever thread
 * makes it, so a fence that is merely not ordered before the access goes unreported.
 */
final class ProxyFences {
  private Clock shared = Clock.EMPTY;
  private Clock global = Clock.EMPTY;

  /** Sees a fence for a space; a generic one is for both. */
  void fence(WarpClocks warp, int lanes, Space space) {
    Clock known = warp.past(lanes);
    shared = space == Space.GLOBAL ? shared : shared.join(known);
    global = space == Space.GLOBAL || space == Space.GENERIC ? global.join(known) : global;
  }

  Clock shownIn(Space space) {
    return space == Space.GLOBAL ? global : shared;
  }
}
