package dev.heddle.run.sim.race;

import dev.heddle.run.sim.machine.Lanes;

/**
 * Carries the order of {@code fence.sc} operations across one phase of a barrier, so that one
 * thread can signal, or wait, for the fences of a whole block.
 */
final class FenceRelay {
  private final Channel fenced;
  private final Channel preceding;

  FenceRelay() {
    this(new Channel(), new Channel());
  }

  private FenceRelay(Channel fenced, Channel preceding) {
    this.fenced = fenced;
    this.preceding = preceding;
  }

  void arrive(WarpClocks warp, int lanes) {
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      ThreadClocks thread = warp.thread(Lanes.first(rest));
      fenced.publish(warp, thread.fenced);
      preceding.publish(warp, thread.preceding);
    }
  }

  void depart(WarpClocks warp, int lanes) {
    Views before = fenced.readBy(warp);
    Views toFollow = preceding.readBy(warp);
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      ThreadClocks thread = warp.thread(Lanes.first(rest));
      thread.fenced = thread.fenced.join(before);
      thread.preceding = thread.preceding.join(toFollow);
    }
  }

  FenceRelay copy() {
    return new FenceRelay(fenced.copy(), preceding.copy());
  }
}
