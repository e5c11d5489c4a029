package dev.heddle.run.sim.order;

import dev.heddle.run.sim.machine.Lanes;

/**
 * Carries the order of {@code fence.sc} operations across one phase of a barrier, so that one
 * thread can signal, or wait, for the fences of a whole block.
 */
record FenceRelay(Channel fenced, Channel preceding) {
  static final FenceRelay EMPTY = new FenceRelay(Channel.EMPTY, Channel.EMPTY);

  /** Returns the relay after some lanes have arrived. */
  FenceRelay with(WarpClocks warp, int lanes) {
    Views before = Views.NONE;
    Views toFollow = Views.NONE;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      ThreadClocks thread = warp.thread(Lanes.first(rest));
      before = before.join(thread.fenced);
      toFollow = toFollow.join(thread.preceding);
    }
    return new FenceRelay(fenced.with(warp, before), preceding.with(warp, toFollow));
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
}
