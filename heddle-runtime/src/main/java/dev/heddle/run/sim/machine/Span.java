package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Space;

/**
 * Bytes that a lane has reached through a {@link Port}. In a launch that is watched, every value
 * that a thread reads or writes passes here, where the {@link Monitor} sees it.
 */
public record Span(Site site, Warp warp, int lane, Region region, long index) {
  /** Returns one, two, four or eight aligned bytes; zeros if the region is gone. */
  public long load(long offset, int bytes) {
    return region.isLive() ? load(site, warp, lane, region, index + offset, bytes) : 0;
  }

  /** Writes such bytes, unless the region is gone. */
  public void store(long offset, int bytes, long value) {
    if (region.isLive()) {
      store(site, warp, lane, region, index + offset, bytes, value);
    }
  }

  /** Tells the monitor that an asynchronous access is ordered before what its lane does next. */
  public void complete() {
    warp.grid().monitor().completed(site, warp, lane, region, index);
  }

  static long load(Site site, Warp warp, int lane, Region region, long index, int bytes) {
    long latest = region.load(index, bytes);
    return warp.grid().monitor().load(site, warp, lane, region, index, bytes, latest);
  }

  static long store(
      Site site, Warp warp, int lane, Region region, long index, int bytes, long value) {
    warp.grid().monitor().store(site, warp, lane, region, index, bytes, value);
    long changed = region.store(index, bytes, value);
    if (changed != 0 && region.space() != Space.LOCAL) {
      warp.worker().changed();
    }
    return changed;
  }
}
