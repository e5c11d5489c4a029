package dev.heddle.run.sim.race;

import static dev.heddle.run.sim.race.History.DEED;
import static dev.heddle.run.sim.race.History.FIRST;
import static dev.heddle.run.sim.race.History.LANES;
import static dev.heddle.run.sim.race.History.STRIDE;
import static dev.heddle.run.sim.race.History.TIME;
import static dev.heddle.run.sim.race.History.VERSION;
import static dev.heddle.run.sim.race.History.WARP;

import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Role;

/**
 * The lanes of a warp at one site: checks their accesses against a word's history, and adds them.
 */
final class Visit {
  /** A longer history drops accesses whose race has been reported, or a racy grid is quadratic. */
  private static final int CROWDED = FIRST + 32 * STRIDE;

  final Site site;
  final WarpClocks warp;
  private final Topology topology;
  private final Sites sites;
  private final Reports reports;
  private final int number;
  private final boolean strong;
  private final boolean wide;

  Visit(Site site, WarpClocks warp, Topology topology, Sites sites, Reports reports) {
    this.site = site;
    this.warp = warp;
    this.topology = topology;
    this.sites = sites;
    this.reports = reports;
    number = sites.numberOf(site);
    strong = site.ordering().isStrong();
    wide = strong && site.scope().covers(Scope.DEVICE);
  }

  /** Returns what a lane does to a word, given the bytes that it touches and that it may change. */
  int deed(int touched, int changed) {
    return History.deed(number, site.writes() ? touched & changed : 0, touched);
  }

  /** Reports the earlier accesses of a word that race with a lane's. */
  void check(Shadow shadow, Shadow.Page page, long word, int lane, int deed) {
    check(shadow, page, word, page.narrow[Shadow.slot(word)], lane, deed);
    if (!wide && page.wide != null) {
      check(shadow, page, word, page.wide[Shadow.slot(word)], lane, deed);
    }
  }

  /** Reports the ordinary writes of a word that no fence has shown to a lane's proxy access. */
  void checkProxy(Shadow shadow, Shadow.Page page, long word, int lane, int deed, Clock shown) {
    int[] history = page.narrow[Shadow.slot(word)];
    for (int entry = FIRST; entry < History.writesEnd(history); entry += STRIDE) {
      Site other = sites.of(history, entry);
      int lanes =
          shown.unknown(history[entry + WARP], history[entry + LANES], history[entry + TIME]);
      int bytes = History.touchedBy(deed) & History.changedBy(history[entry + DEED]);
      if (lanes != 0 && bytes != 0 && !other.role().isAsynchronous() && !reports.has(other, site)) {
        reports.addUnfenced(
            shadow.region,
            word * Integer.BYTES + Integer.numberOfTrailingZeros(bytes),
            new Reports.Side(
                other, history[entry + WARP], Lanes.first(lanes), history[entry + TIME]),
            new Reports.Side(site, warp.id, lane, warp.time));
      }
    }
  }

  /**
   * Adds a lane's access to a word's history; {@code version} counts the strong writes before it.
   */
  void record(Shadow.Page page, int slot, int lane, int deed, int time, int version) {
    boolean writes = History.changedBy(deed) != 0;
    int[][] histories = wide ? page.wide() : page.narrow;
    int[] history = histories[slot];
    if (writes && !strong) {
      History.forget(history, History.touchedBy(deed));
      if (page.wide != null) {
        History.forget(page.wide[slot], History.touchedBy(deed));
      }
    } else if (writes && site.operation() != Site.Operation.STORE) {
      replaceObserved(history, deed);
    }
    int before = strong ? version : 0;
    int after = strong && writes ? version + 1 : before;
    int alike = History.findAlike(history, writes, warp.id, time, deed, before);
    if (alike >= 0) {
      history[alike + LANES] |= 1 << lane;
      history[alike + VERSION] = after;
      return;
    }
    histories[slot] = History.add(history, writes, warp.id, 1 << lane, time, deed, after);
  }

  /** Takes a lane's unfinished asynchronous access out of a word's history. */
  void retract(Shadow.Page page, int slot, int lane) {
    int[] history = (wide ? page.wide() : page.narrow)[slot];
    for (int entry = History.end(history) - STRIDE; entry >= FIRST; entry -= STRIDE) {
      if (history[entry + TIME] == History.PENDING
          && history[entry + WARP] == warp.id
          && History.siteOf(history[entry + DEED]) == number) {
        history[entry + LANES] &= ~(1 << lane);
        if (history[entry + LANES] == 0) {
          History.remove(history, entry);
        }
      }
    }
  }

  private void check(
      Shadow shadow, Shadow.Page page, long word, int[] history, int lane, int deed) {
    boolean writes = History.changedBy(deed) != 0;
    for (int entry = FIRST; entry < History.endOfConflicts(history, writes); entry += STRIDE) {
      int lanes = unordered(history, entry, lane);
      if (lanes == 0) {
        continue;
      }
      Site other = sites.of(history, entry);
      int bytes =
          bytesAgainst(site, deed, other) & bytesAgainst(other, history[entry + DEED], site);
      if (bytes == 0 || topology.areMorallyStrong(site, warp.id, other, history[entry + WARP])) {
        continue;
      }
      boolean reported = reports.has(other, site);
      if (reported && History.end(history) > CROWDED) {
        History.remove(history, entry);
        entry -= STRIDE;
      } else if (!reported && !wasObserved(page, Shadow.slot(word), history, entry, lane)) {
        long index = word * Integer.BYTES + Integer.numberOfTrailingZeros(bytes);
        Reports.Side first =
            new Reports.Side(
                other, history[entry + WARP], Lanes.first(lanes), history[entry + TIME]);
        Reports.Side second = new Reports.Side(site, warp.id, lane, warp.time);
        reports.add(shadow.region, index, first, second, warp.thread(lane));
      }
    }
  }

  /** Returns an entry's lanes whose access does not precede a lane's in base causality order. */
  private int unordered(int[] history, int entry, int lane) {
    int lanes = history[entry + LANES];
    if (history[entry + WARP] == warp.id && history[entry + TIME] != History.PENDING) {
      lanes &= ~(1 << lane);
    }
    return lanes == 0
        ? 0
        : warp.thread(lane).known.unknown(history[entry + WARP], lanes, history[entry + TIME]);
  }

  /**
   * To a sub-word neighbour, what may be a sub-word atomic touches only the bytes that it changes.
   */
  private static int bytesAgainst(Site site, int deed, Site other) {
    boolean masked = site.role() == Role.MASKABLE && other.bytes() < Integer.BYTES;
    return masked ? History.changedBy(deed) : History.touchedBy(deed);
  }

  /** A strong write also precedes whatever follows a morally strong read that observed it. */
  private boolean wasObserved(Shadow.Page page, int slot, int[] history, int write, int lane) {
    return write < History.writesEnd(history)
        && sites.of(history, write).ordering().isStrong()
        && (hasObserver(page.narrow[slot], history, write, lane)
            || hasObserver(page.wide()[slot], history, write, lane));
  }

  /** An atomic may count as its own observer: it is unordered, or it would not be looked at. */
  private boolean hasObserver(int[] observers, int[] history, int write, int lane) {
    for (int entry = FIRST; entry < History.end(observers); entry += STRIDE) {
      Site observer = sites.of(observers, entry);
      boolean reads =
          observer.operation() == Site.Operation.LOAD
              || observer.operation() == Site.Operation.ATOMIC;
      if (reads
          && observers[entry + VERSION] >= history[write + VERSION]
          && unordered(observers, entry, lane) != observers[entry + LANES]
          && topology.areMorallyStrong(
              observer, observers[entry + WARP], sites.of(history, write), history[write + WARP])) {
        return true;
      }
    }
    return false;
  }

  /** An atomic stands for the writes that it observed: what follows it follows them. */
  private void replaceObserved(int[] history, int deed) {
    for (int entry = History.writesEnd(history) - STRIDE; entry >= FIRST; entry -= STRIDE) {
      Site other = sites.of(history, entry);
      boolean covered = (History.changedBy(history[entry + DEED]) & ~History.changedBy(deed)) == 0;
      if (covered
          && (wide || other.scope().covers(site.scope()))
          && topology.areMorallyStrong(site, warp.id, other, history[entry + WARP])) {
        History.remove(history, entry);
      }
    }
  }
}
