package dev.heddle.run.sim.order;

import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Monitor.Meeting;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.Region;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The causality order of one launch. Its user passes on each fence, barrier and strong access, and
 * keeps the {@link Flag} that goes with each value in memory.
 */
public final class Causality {
  /** The model puts {@code fence.sc} operations in some order, but does not say in which. */
  public enum FenceOrder {
    /** Only where the run's accesses leave no choice: for judging all runs like this one. */
    PROVEN,
    /** As they run: for making one run. */
    AS_RUN
  }

  private final Topology topology;
  private final FenceOrder fenceOrder;
  private final Map<Integer, WarpClocks> warps = new HashMap<>();
  private boolean hasProvenFences;

  /** What precedes the {@code fence.sc} operations so far, if they are ordered as they run. */
  private Channel fences = Channel.EMPTY;

  // A warp's lanes come one after another.
  private @Nullable Warp latestWarp;
  private @Nullable WarpClocks latestClocks;

  public Causality(Grid grid, FenceOrder fenceOrder) {
    topology = new Topology(grid);
    this.fenceOrder = fenceOrder;
  }

  public Topology topology() {
    return topology;
  }

  public WarpClocks clocksOf(Warp warp) {
    if (latestClocks == null || latestWarp != warp) {
      latestWarp = warp;
      latestClocks =
          warps.computeIfAbsent(topology.idOf(warp), _ -> new WarpClocks(topology, warp));
    }
    return latestClocks;
  }

  /** Returns the first phase of a barrier of any kind. */
  public Meeting newMeeting() {
    return new Phase(Channel.EMPTY, FenceRelay.EMPTY);
  }

  public void fence(Warp warp, int lanes, Ordering ordering, Scope scope) {
    WarpClocks clocks = clocksOf(warp);
    for (int rest = ordering.acquires() ? lanes : 0; rest != 0; rest &= rest - 1) {
      clocks.thread(Lanes.first(rest)).acquire(scope);
    }
    if (ordering == Ordering.SC && fenceOrder == FenceOrder.AS_RUN) {
      fences = clocks.arrive(fences, lanes, ordering, scope);
      clocks.acquire(fences.readBy(clocks), lanes, scope);
    }
    boolean proven = ordering == Ordering.SC && fenceOrder == FenceOrder.PROVEN;
    hasProvenFences |= proven;
    for (int rest = ordering.releases() ? lanes : 0; rest != 0; rest &= rest - 1) {
      ThreadClocks thread = clocks.thread(Lanes.first(rest));
      if (proven) {
        thread.releaseAfterProvenFences(scope);
      } else {
        thread.release(scope);
      }
    }
  }

  /** Returns whether a strong access sees the write that left a flag, as far as scopes go. */
  public boolean observes(Site site, WarpClocks warp, Flag flag) {
    return flag.write == null || topology.areMorallyStrong(site, warp.id, flag.write, flag.writer);
  }

  /** Takes a strong load, or the read of an atomic, into the acquire patterns of a word's value. */
  public void read(Site site, WarpClocks warp, int lane, Region region, long word, Flag flag) {
    if (site.operation() != Operation.REDUCTION) {
      Channel releases = observes(site, warp, flag) ? flag.released : Channel.EMPTY;
      warp.thread(lane).read(site, region, word, releases);
    }
  }

  /**
   * Returns the flag of the value that a write leaves, given that of the value that it replaces. A
   * store of the whole word hides the releases before it, which an atomic passes on.
   */
  public Flag write(Site site, WarpClocks warp, int lane, Region region, long word, Flag flag) {
    boolean hides = site.operation() == Operation.STORE && site.bytes() >= Integer.BYTES;
    if (!site.ordering().isStrong()) {
      return hides ? Flag.NONE : flag;
    }
    if (!hides && observes(site, warp, flag)) {
      return publish(site, warp, lane, region, word, flag, site, warp.id);
    }
    // Two narrow writes may be to different bytes, each with readers of its own.
    return site.bytes() < Integer.BYTES && flag.write != null && flag.write.bytes() < Integer.BYTES
        ? publish(site, warp, lane, region, word, flag, null, 0)
        : publish(site, warp, lane, region, word, flag.restarted(), site, warp.id);
  }

  /** Returns the flag after an atomic that changed nothing, and so takes no release away. */
  public Flag rewrite(Site site, WarpClocks warp, int lane, Region region, long word, Flag flag) {
    if (!observes(site, warp, flag)) {
      return flag;
    }
    return flag.write == null || site.scope().covers(flag.write.scope())
        ? publish(site, warp, lane, region, word, flag, site, warp.id)
        : publish(site, warp, lane, region, word, flag, flag.write, flag.writer);
  }

  /** Returns the flag after a write, for a user that cannot tell which value a read will get. */
  public Flag accumulate(
      Site site, WarpClocks warp, int lane, Region region, long word, Flag flag) {
    return site.ordering().isStrong()
        ? publish(site, warp, lane, region, word, flag, null, 0)
        : flag;
  }

  /**
   * Orders {@code fence.sc} operations where a strong access proves their order: an access after
   * one fence comes before a write, or is observed by a read, that precedes another.
   *
   * @param flag what the word has after the access
   */
  public Flag proveFences(Site site, WarpClocks warp, int lane, Flag flag) {
    ThreadClocks thread = warp.thread(lane);
    if (site.writes() || observes(site, warp, flag)) {
      Channel earlier = site.writes() ? flag.fenced : flag.fencedWrites;
      thread.preceding = thread.preceding.join(earlier.readBy(warp));
    }
    if (thread.fenced.isEmpty()) {
      return flag;
    }
    Channel fenced = flag.fenced.with(warp, thread.fenced);
    Channel fencedWrites = flag.fencedWrites;
    if (site.writes()) {
      fencedWrites = fencedWrites == flag.fenced ? fenced : fencedWrites.with(warp, thread.fenced);
    }
    return new Flag(flag.released, fenced, fencedWrites, flag.write, flag.writer);
  }

  /** Sees a block's last thread exit. */
  public void finished(Block block) {
    topology.finish(block).forEach(warps::remove);
  }

  private static Flag publish(
      Site site,
      WarpClocks warp,
      int lane,
      Region region,
      long word,
      Flag flag,
      @Nullable Site write,
      int writer) {
    ThreadClocks thread = warp.thread(lane);
    Views releases = thread.write(site, region, word);
    return flag == Flag.NONE && releases.isEmpty() && thread.fenced.isEmpty()
        ? flag
        : new Flag(
            flag.released.with(warp, releases), flag.fenced, flag.fencedWrites, write, writer);
  }

  /** One phase of a barrier. */
  private final class Phase implements Meeting {
    private Channel channel;
    private FenceRelay relay;

    Phase(Channel channel, FenceRelay relay) {
      this.channel = channel;
      this.relay = relay;
    }

    @Override
    public void arrive(Warp warp, int lanes, Ordering ordering, Scope scope) {
      channel = clocksOf(warp).arrive(channel, lanes, ordering, scope);
      if (hasProvenFences && ordering.releases()) {
        relay = relay.with(clocksOf(warp), lanes);
      }
    }

    @Override
    public void depart(Warp warp, int lanes, Ordering ordering, Scope scope) {
      clocksOf(warp).depart(channel, lanes, ordering, scope);
      if (hasProvenFences && ordering.acquires()) {
        relay.depart(clocksOf(warp), lanes);
      }
    }

    @Override
    public Meeting next() {
      return new Phase(channel, relay);
    }
  }
}
