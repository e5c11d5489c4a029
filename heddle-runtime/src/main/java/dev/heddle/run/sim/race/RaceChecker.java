package dev.heddle.run.sim.race;

import dev.heddle.run.Race;
import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Monitor;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.order.Causality;
import dev.heddle.run.sim.order.Flag;
import dev.heddle.run.sim.order.WarpClocks;
import dev.heddle.run.sim.order.WordMap;
import dev.heddle.run.sim.ptx.Space;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Watches a launch for conflicting accesses that are neither ordered nor morally strong. */
public final class RaceChecker implements Monitor {
  private static final int WHOLE_WORD = 0xf;
  private static final int ALL_BYTES = -1;

  private final Causality causality;
  private final WordMap<Flag> flags = new WordMap<>(Flag.NONE);
  private final ProxyFences proxyFences = new ProxyFences();
  private final Ledger ledger;

  /** Whether a read may get an older value than the latest, with that value's releases. */
  private final boolean readsMayBeStale;

  private @Nullable Visit latestVisit;

  public RaceChecker(Grid grid) {
    causality = new Causality(grid, Causality.FenceOrder.PROVEN);
    ledger = new Ledger(causality.topology(), grid.options().sameValueRaces());
    readsMayBeStale = grid.options().weakMemory();
  }

  /** Returns the races found so far. */
  public List<Race> races() {
    return ledger.reports.races();
  }

  @Override
  public Meeting newMeeting() {
    return causality.newMeeting();
  }

  @Override
  public void access(Site site, Warp warp, int lane, Region region, long index, int changed) {
    Visit visit = visit(site, warp);
    visit.warp.beginAccess();
    if (!Visit.storesAtOnce(site)) {
      touch(visit, lane, region, index, site.bytes(), site.skipped(), changed, 0);
    }
  }

  @Override
  public long store(
      Site site, Warp warp, int lane, Region region, long index, int bytes, long value) {
    if (Visit.storesAtOnce(site) && region.space() != Space.LOCAL) {
      touch(visit(site, warp), lane, region, index, bytes, 0, ALL_BYTES, value);
    }
    return value;
  }

  @Override
  public void completed(Site site, Warp warp, int lane, Region region, long index) {
    Visit visit = visit(site, warp);
    visit.warp.beginAccess();
    for (long at = index, end = index + site.bytes(); at < end; at += Integer.BYTES) {
      visit.moveTo(lane, region, at >>> 2, touched(at, end), ALL_BYTES, 0);
      visit.retract();
      visit.record(visit.warp.time());
    }
  }

  @Override
  public void fence(Warp warp, int lanes, Ordering ordering, Scope scope) {
    causality.fence(warp, lanes, ordering, scope);
  }

  @Override
  public void proxyFence(Warp warp, int lanes, Space space) {
    proxyFences.fence(causality.clocksOf(warp), lanes, space);
  }

  @Override
  public void finished(Block block) {
    causality.finished(block);
    for (Region region : block.shared().regions()) {
      flags.clear(region);
      ledger.narrow.clear(region);
      ledger.wide.clear(region);
    }
  }

  /** Checks and records each word of some bytes; see {@link Site} and {@link Monitor#access}. */
  private void touch(
      Visit visit,
      int lane,
      Region region,
      long index,
      int bytes,
      int skipped,
      int changed,
      long value) {
    Site site = visit.site;
    int time = site.role().isAsynchronous() ? History.PENDING : visit.warp.time();
    for (long at = index, end = index + bytes; at < end; at += Integer.BYTES) {
      int touched = touched(at, end) & ~((skipped >>> (at - index)) << (at & 3));
      if (touched != 0 && (site.writes() || site.ordering().isStrong())) {
        synchronize(site, visit.warp, lane, region, at >>> 2, changed != 0);
      }
      if (touched != 0 && site.role() != Role.GUESS) {
        int part = (int) (value >>> (Byte.SIZE * (at - index))) << (Byte.SIZE * (at & 3));
        visit.moveTo(lane, region, at >>> 2, touched, changed, part);
        visit.check();
        if (site.role() == Role.ASYNCHRONOUS_PROXY) {
          visit.checkProxy(proxyFences.shownIn(region.space()));
        }
        visit.record(time);
      }
    }
    ledger.strongWrites += site.ordering().isStrong() && site.writes() && changed != 0 ? 1 : 0;
  }

  /** Returns the bytes of a word that an access from an index up to another touches. */
  private static int touched(long at, long end) {
    return end - at >= Integer.BYTES ? WHOLE_WORD : ((1 << (end - at)) - 1) << (at & 3);
  }

  /** Takes part in the acquire and release patterns on a word. */
  private void synchronize(
      Site site, WarpClocks warp, int lane, Region region, long word, boolean changes) {
    Flag flag = flags.get(region, word);
    boolean strong = site.ordering().isStrong();
    if (strong && site.operation() != Operation.STORE) {
      causality.read(site, warp, lane, region, word, flag);
    }
    if (site.writes() && readsMayBeStale) {
      flag = causality.accumulate(site, warp, lane, region, word, flag);
    } else if (site.writes()) {
      flag =
          changes
              ? causality.write(site, warp, lane, region, word, flag)
              : causality.rewrite(site, warp, lane, region, word, flag);
    }
    flags.put(region, word, strong ? causality.proveFences(site, warp, lane, flag) : flag);
  }

  @SuppressWarnings("ReferenceEquality") // a site is one instruction's, and this is the hot path
  private Visit visit(Site site, Warp warp) {
    WarpClocks clocks = causality.clocksOf(warp);
    if (latestVisit == null || latestVisit.site != site || latestVisit.warp != clocks) {
      latestVisit = new Visit(site, clocks, ledger);
    }
    return latestVisit;
  }
}
