package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Space;

/** Shows every event to two monitors. A value passes through the first and then the second. */
record MonitorPair(Monitor first, Monitor second) implements Monitor {
  private record MeetingPair(Meeting first, Meeting second) implements Meeting {
    @Override
    public void arrive(Warp warp, int lanes, Ordering ordering, Scope scope) {
      first.arrive(warp, lanes, ordering, scope);
      second.arrive(warp, lanes, ordering, scope);
    }

    @Override
    public void depart(Warp warp, int lanes, Ordering ordering, Scope scope) {
      first.depart(warp, lanes, ordering, scope);
      second.depart(warp, lanes, ordering, scope);
    }

    @Override
    public Meeting next() {
      return new MeetingPair(first.next(), second.next());
    }
  }

  @Override
  public Meeting newMeeting() {
    return new MeetingPair(first.newMeeting(), second.newMeeting());
  }

  @Override
  public void access(Site site, Warp warp, int lane, Region region, long index, int changed) {
    first.access(site, warp, lane, region, index, changed);
    second.access(site, warp, lane, region, index, changed);
  }

  @Override
  public long load(
      Site site, Warp warp, int lane, Region region, long index, int bytes, long latest) {
    long value = first.load(site, warp, lane, region, index, bytes, latest);
    return second.load(site, warp, lane, region, index, bytes, value);
  }

  @Override
  public long store(
      Site site, Warp warp, int lane, Region region, long index, int bytes, long value) {
    long kept = first.store(site, warp, lane, region, index, bytes, value);
    return second.store(site, warp, lane, region, index, bytes, kept);
  }

  @Override
  public void completed(Site site, Warp warp, int lane, Region region, long index) {
    first.completed(site, warp, lane, region, index);
    second.completed(site, warp, lane, region, index);
  }

  @Override
  public void fence(Warp warp, int lanes, Ordering ordering, Scope scope) {
    first.fence(warp, lanes, ordering, scope);
    second.fence(warp, lanes, ordering, scope);
  }

  @Override
  public void proxyFence(Warp warp, int lanes, Space space) {
    first.proxyFence(warp, lanes, space);
    second.proxyFence(warp, lanes, space);
  }

  @Override
  public void gathered(Block block) {
    first.gathered(block);
    second.gathered(block);
  }

  @Override
  public void finished(Block block) {
    first.finished(block);
    second.finished(block);
  }
}
