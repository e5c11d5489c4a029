package dev.heddle.run.sim.race;

import dev.heddle.run.Race;
import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Monitor;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Space;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Watches a launch for conflicting accesses that are neither ordered nor morally strong. */
public final class RaceChecker implements Monitor {
  private static final int WHOLE_WORD = 0xf;

  private final Topology topology;
  private final Sites sites = new Sites();
  private final ProxyFences proxyFences = new ProxyFences();
  private final Reports reports;
  private final IdentityHashMap<Block, IdentityHashMap<Warp, WarpClocks>> blocks =
      new IdentityHashMap<>();
  private final IdentityHashMap<Region, Shadow> shadows = new IdentityHashMap<>();
  private int strongWrites;
  private boolean hasOrderedFences;

  // A warp's lanes come one after another, and mostly to one region.
  private @Nullable Warp latestWarp;
  private @Nullable Visit latestVisit;
  private Shadow latestShadow = new Shadow(Region.NONE);

  public RaceChecker(Grid grid) {
    topology = new Topology(grid);
    reports = new Reports(topology);
  }

  /** Returns the races found so far. */
  public List<Race> races() {
    return reports.races();
  }

  @Override
  public Meeting newMeeting() {
    return new Phase(new Channel(), null);
  }

  @Override
  public void access(Site site, Warp warp, int lane, Region region, long index, int changed) {
    Visit visit = visit(site, warp);
    Shadow shadow = shadow(region);
    int time = site.role().isAsynchronous() ? History.PENDING : visit.warp.time;
    for (long at = index, end = index + site.bytes(); at < end; at += Integer.BYTES) {
      int touched = touched(at, end) & ~((site.skipped() >>> (at - index)) << (at & 3));
      if (touched == 0) {
        continue;
      }
      long word = at >>> 2;
      Shadow.Page page = shadow.page(word);
      int slot = Shadow.slot(word);
      if (site.ordering().isStrong()) {
        synchronize(visit, page, slot, lane);
      } else if (hidesReleases(site)) {
        page.forgetFlag(slot);
      }
      if (site.role() != Role.GUESS) {
        int deed = visit.deed(touched, changed);
        visit.check(shadow, page, word, lane, deed);
        if (site.role() == Role.ASYNCHRONOUS_PROXY) {
          visit.checkProxy(shadow, page, word, lane, deed, proxyFences.shownIn(region.space()));
        }
        visit.record(page, slot, lane, deed, time, strongWrites);
      }
    }
    strongWrites += site.ordering().isStrong() && site.writes() && changed != 0 ? 1 : 0;
  }

  @Override
  public void completed(Site site, Warp warp, int lane, Region region, long index) {
    Visit visit = visit(site, warp);
    for (long at = index, end = index + site.bytes(); at < end; at += Integer.BYTES) {
      Shadow.Page page = shadow(region).page(at >>> 2);
      int slot = Shadow.slot(at >>> 2);
      visit.retract(page, slot, lane);
      visit.record(
          page, slot, lane, visit.deed(touched(at, end), -1), visit.warp.time, strongWrites);
    }
  }

  @Override
  public void fence(Warp warp, int lanes, Ordering ordering, Scope scope) {
    hasOrderedFences |= ordering == Ordering.SC;
    WarpClocks clocks = clocks(warp);
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      clocks.thread(Lanes.first(rest)).fence(ordering, scope);
    }
  }

  @Override
  public void proxyFence(Warp warp, int lanes, Space space) {
    proxyFences.fence(clocks(warp), lanes, space);
  }

  @Override
  public void finished(Block block) {
    blocks.remove(block);
    for (Region region : block.shared().regions()) {
      shadows.remove(region);
    }
  }

  /** Returns the bytes of a word that an access from an index up to another touches. */
  private static int touched(long at, long end) {
    return end - at >= Integer.BYTES ? WHOLE_WORD : ((1 << (end - at)) - 1) << (at & 3);
  }

  /** Takes part in the acquire and release patterns on a word. Most words never carry one. */
  private void synchronize(Visit visit, Shadow.Page page, int slot, int lane) {
    Site site = visit.site;
    ThreadClocks thread = visit.warp.thread(lane);
    if (!page.hasFlag(slot) && !site.ordering().releases() && !thread.hasReleased()) {
      return;
    }
    Flag flag = page.flag(slot);
    boolean observes =
        flag.write == null
            || topology.areMorallyStrong(site, visit.warp.id, flag.write, flag.writer);
    if (observes && (site.operation() == Operation.LOAD || site.operation() == Operation.ATOMIC)) {
      thread.read(flag, site.ordering(), site.scope());
    }
    if (site.writes()) {
      if (!observes || hidesReleases(site)) {
        flag.restart();
      }
      thread.write(flag, site.ordering(), site.scope());
      flag.write = site;
      flag.writer = visit.warp.id;
    }
    thread.orderFences(flag, site.writes(), observes);
  }

  /** A store of the whole word hides the releases before it, which an atomic passes on. */
  private static boolean hidesReleases(Site site) {
    return site.operation() == Operation.STORE && site.bytes() >= Integer.BYTES;
  }

  @SuppressWarnings("ReferenceEquality") // a site is one instruction's, and this is the hot path
  private Visit visit(Site site, Warp warp) {
    Visit visit = latestVisit;
    if (visit == null || visit.site != site || latestWarp != warp) {
      WarpClocks clocks = visit != null && latestWarp == warp ? visit.warp : clocks(warp);
      visit = new Visit(site, clocks, topology, sites, reports);
      latestVisit = visit;
      latestWarp = warp;
    }
    return visit;
  }

  private Shadow shadow(Region region) {
    if (latestShadow.region != region) {
      latestShadow = shadows.computeIfAbsent(region, Shadow::new);
    }
    return latestShadow;
  }

  private WarpClocks clocks(Warp warp) {
    return blocks
        .computeIfAbsent(warp.block(), block -> new IdentityHashMap<>())
        .computeIfAbsent(warp, key -> new WarpClocks(topology, key));
  }

  /** One phase of a barrier of any kind. */
  private final class Phase implements Meeting {
    private final Channel channel;
    private @Nullable FenceRelay fences;

    Phase(Channel channel, @Nullable FenceRelay fences) {
      this.fences = fences;
      this.channel = channel;
    }

    @Override
    public void arrive(Warp warp, int lanes, Ordering ordering, Scope scope) {
      clocks(warp).arrive(channel, lanes, ordering, scope);
      if (hasOrderedFences && ordering.releases()) {
        fences = fences == null ? new FenceRelay() : fences;
        fences.arrive(clocks(warp), lanes);
      }
    }

    @Override
    public void depart(Warp warp, int lanes, Ordering ordering, Scope scope) {
      clocks(warp).depart(channel, lanes, ordering, scope);
      if (fences != null && ordering.acquires()) {
        fences.depart(clocks(warp), lanes);
      }
    }

    @Override
    public Meeting next() {
      return new Phase(channel.copy(), fences == null ? null : fences.copy());
    }
  }
}
