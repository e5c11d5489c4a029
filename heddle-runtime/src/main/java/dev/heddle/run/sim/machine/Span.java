package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Space;
import java.util.Objects;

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
    if (isAhead(warp, region) && site.writes()) {
      warp.worker().needsOrder();
    } else if (isAhead(warp, region) && region.isWritten()) {
      putOff(warp, region, index, bytes, latest, false);
    }
    return warp.grid().monitor().load(site, warp, lane, region, index, bytes, latest);
  }

  static long store(
      Site site, Warp warp, int lane, Region region, long index, int bytes, long value) {
    if (isAhead(warp, region)) {
      putOff(warp, region, index, bytes, value, true);
      return -1;
    }
    long kept = warp.grid().monitor().store(site, warp, lane, region, index, bytes, value);
    long changed = region.store(index, bytes, kept);
    if (changed != 0 && region.space() != Space.LOCAL) {
      warp.worker().changed();
    }
    return changed;
  }

  private static boolean isAhead(Warp warp, Region region) {
    return warp.worker().journal != null && region.space() == Space.GLOBAL;
  }

  /** A store counts as no change, so the cluster seems to wait no later than it would in order. */
  private static void putOff(
      Warp warp, Region region, long index, int bytes, long value, boolean store) {
    Worker worker = warp.worker();
    if (!Objects.requireNonNull(worker.journal).add(region, index, bytes, value, store)) {
      worker.needsOrder();
    }
  }
}
