package dev.heddle.run.sim.race;

import static dev.heddle.run.sim.race.History.DEED;
import static dev.heddle.run.sim.race.History.FIRST;
import static dev.heddle.run.sim.race.History.LANES;
import static dev.heddle.run.sim.race.History.STRIDE;
import static dev.heddle.run.sim.race.History.TIME;
import static dev.heddle.run.sim.race.History.VALUE;
import static dev.heddle.run.sim.race.History.VERSION;
import static dev.heddle.run.sim.race.History.WARP;

import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.order.Clock;
import dev.heddle.run.sim.order.Topology;
import dev.heddle.run.sim.order.WarpClocks;
import dev.heddle.run.sim.order.WordMap;

/**
 * The lanes of a warp at one site: checks their accesses against a word's history, and adds them.
 * {@link #moveTo} says which lane and word the other methods are about.
 */
final class Visit {
  /** A longer history drops accesses that have raced, or a racy grid is quadratic. */
  private static final int CROWDED = FIRST + 32 * STRIDE;

  final Site site;
  final WarpClocks warp;
  private final Ledger ledger;
  private final Topology topology;
  private final Sites sites;
  private final int number;
  private final boolean strong;
  private final boolean wide;
  private final WordMap<int[]> histories;

  private int lane;
  private Region region = Region.NONE;
  private long word;
  private int deed;
  private int value;

  Visit(Site site, WarpClocks warp, Ledger ledger) {
    this.site = site;
    this.warp = warp;
    this.ledger = ledger;
    topology = ledger.topology;
    sites = ledger.sites;
    number = sites.numberOf(site);
    strong = site.ordering().isStrong();
    wide = strong && site.scope().covers(Scope.DEVICE);
    histories = wide ? ledger.wide : ledger.narrow;
  }

  /** Returns whether a site is a store whose value is known when it is checked. */
  static boolean storesAtOnce(Site site) {
    return site.operation() == Operation.STORE && !site.role().isAsynchronous();
  }

  /**
   * Takes up a lane's access of a word.
   *
   * @param touched the word's bytes that it touches
   * @param changed those that it may change, if it writes
   * @param value what it writes there if it {@link #storesAtOnce}, and otherwise zero
   */
  void moveTo(int lane, Region region, long word, int touched, int changed, int value) {
    this.lane = lane;
    this.region = region;
    this.word = word;
    this.value = value;
    deed = History.deed(number, site.writes() ? touched & changed : 0, touched);
  }

  /** Reports the earlier accesses that race with this one. */
  void check() {
    check(ledger.narrow.get(region, word));
    if (!wide) {
      check(ledger.wide.get(region, word));
    }
  }

  /** Reports the ordinary writes that no fence has shown to this access through a proxy. */
  void checkProxy(Clock shown) {
    int[] history = ledger.narrow.get(region, word);
    for (int entry = FIRST; entry < History.writesEnd(history); entry += STRIDE) {
      Site other = sites.of(history, entry);
      int writer = history[entry + WARP];
      int lanes = shown.unknown(writer, history[entry + LANES], history[entry + TIME]);
      int bytes = History.touchedBy(deed) & History.changedBy(history[entry + DEED]);
      if (lanes != 0
          && bytes != 0
          && !other.role().isAsynchronous()
          && !ledger.reports.has(other, site)) {
        ledger.reports.addUnfenced(
            region, indexOf(bytes), sideOf(history, entry, writer, lanes), ownSide());
      }
    }
  }

  /** Adds this access to its word's history. */
  void record(int time) {
    boolean writes = History.changedBy(deed) != 0;
    int[] history = histories.get(region, word);
    if (writes && !strong) {
      boolean hasTwin = hasTwin(history);
      overwrite(history, hasTwin);
      overwrite(ledger.wide.get(region, word), hasTwin);
    } else if (writes && site.operation() != Operation.STORE) {
      replaceObserved(history);
    } else if (!writes && !strong && History.hasOrphan(history, deed)) {
      return;
    }
    int before = strong ? ledger.strongWrites : 0;
    int after = strong && writes ? before + 1 : before;
    int alike = History.findAlike(history, warp.id, time, deed, before, value);
    if (alike >= 0) {
      history[alike + LANES] |= 1 << lane;
      history[alike + VERSION] = after;
      return;
    }
    if (History.isFull(history)) {
      history = ledger.thinning.makeRoom(history);
      histories.put(region, word, history);
    }
    History.add(history, warp.id, 1 << lane, time, deed, after, value);
  }

  /** Takes this unfinished asynchronous access out of its word's history. */
  void retract() {
    int[] history = histories.get(region, word);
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

  private void check(int[] history) {
    boolean writes = History.changedBy(deed) != 0;
    for (int entry = FIRST; entry < History.endOfConflicts(history, writes); entry += STRIDE) {
      int rival = firstUnordered(history, entry);
      if (rival < 0) {
        continue;
      }
      Site other = sites.of(history, entry);
      int bytes =
          bytesAgainst(site, deed, other) & bytesAgainst(other, history[entry + DEED], site);
      if (bytes == 0
          || topology.areMorallyStrong(site, warp.id, other, rival)
          || isExcusedTwin(history, entry)) {
        continue;
      }
      boolean reported = ledger.reports.has(other, site);
      if (reported && History.end(history) > CROWDED) {
        History.remove(history, entry);
        entry -= STRIDE;
      } else if (!reported && !wasObserved(history, entry)) {
        Reports.Side first = sideOf(history, entry, rival, unordered(history, entry, rival));
        ledger.reports.add(region, indexOf(bytes), first, ownSide(), warp.thread(lane));
      }
    }
  }

  /** Returns the first of an entry's warps with an access that does not precede this one, or -1. */
  private int firstUnordered(int[] history, int entry) {
    for (int which = 0; which < History.warps(history, entry); which++) {
      int other = History.warp(history, entry, which);
      if (unordered(history, entry, other) != 0) {
        return other;
      }
    }
    return -1;
  }

  private int unordered(int[] history, int entry, int other) {
    return warp.unordered(lane, other, history[entry + LANES], history[entry + TIME]);
  }

  /**
   * To a sub-word neighbour, what may be a sub-word atomic touches only the bytes that it changes.
   */
  private static int bytesAgainst(Site site, int deed, Site other) {
    boolean masked = site.role() == Role.MASKABLE && other.bytes() < Integer.BYTES;
    return masked ? History.changedBy(deed) : History.touchedBy(deed);
  }

  /** Returns whether an entry stores the same value as this access, and that is no race. */
  private boolean isExcusedTwin(int[] history, int entry) {
    if (ledger.reportsSameValues
        || !storesAtOnce(site)
        || !storesAtOnce(sites.of(history, entry))) {
      return false;
    }
    int differences = value ^ history[entry + VALUE];
    int shared = History.changedBy(deed & history[entry + DEED]);
    for (int rest = shared; rest != 0; rest &= rest - 1) {
      if ((byte) (differences >>> (Byte.SIZE * Integer.numberOfTrailingZeros(rest))) != 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * A weak write stands for what came before it, which precedes it or has been reported. Only its
   * twins are neither, and a later access may still race with them. Nor does it stand for the reads
   * before it against a later twin, so those stay until the next write that has none.
   */
  private void overwrite(int[] history, boolean hasTwin) {
    for (int entry = History.end(history) - STRIDE; entry >= FIRST; entry -= STRIDE) {
      if (entry >= CROWDED || !(isTwin(history, entry) || spare(history, entry, hasTwin))) {
        History.forget(history, entry, History.touchedBy(deed));
      }
    }
  }

  private boolean hasTwin(int[] history) {
    for (int entry = FIRST; entry < History.writesEnd(history); entry += STRIDE) {
      if (isTwin(history, entry)) {
        return true;
      }
    }
    return false;
  }

  private boolean isTwin(int[] history, int entry) {
    return firstUnordered(history, entry) >= 0 && isExcusedTwin(history, entry);
  }

  /** Returns whether an entry is a read that is to outlast this write, and notes that it has. */
  private boolean spare(int[] history, int entry, boolean hasTwin) {
    Site other = sites.of(history, entry);
    if (ledger.reportsSameValues
        || !storesAtOnce(site)
        || other.operation() == Operation.STORE
        || firstUnordered(history, entry) >= 0) {
      return false;
    }
    return other.ordering().isStrong() || History.spareOnce(history, entry) || hasTwin;
  }

  /** A strong write also precedes whatever follows a morally strong read that observed it. */
  private boolean wasObserved(int[] history, int write) {
    return write < History.writesEnd(history)
        && sites.of(history, write).ordering().isStrong()
        && (hasObserver(ledger.narrow.get(region, word), history, write)
            || hasObserver(ledger.wide.get(region, word), history, write));
  }

  /** An atomic may count as its own observer: it is unordered, or it would not be looked at. */
  private boolean hasObserver(int[] observers, int[] history, int write) {
    for (int entry = FIRST; entry < History.end(observers); entry += STRIDE) {
      Site observer = sites.of(observers, entry);
      int reader = observers[entry + WARP];
      if ((observer.operation() == Operation.LOAD || observer.operation() == Operation.ATOMIC)
          && observers[entry + VERSION] >= history[write + VERSION]
          && unordered(observers, entry, reader) != observers[entry + LANES]
          && topology.areMorallyStrong(
              observer, reader, sites.of(history, write), history[write + WARP])) {
        return true;
      }
    }
    return false;
  }

  /** An atomic stands for the writes that it observed: what follows it follows them. */
  private void replaceObserved(int[] history) {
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

  private long indexOf(int bytes) {
    return word * Integer.BYTES + Integer.numberOfTrailingZeros(bytes);
  }

  private Reports.Side sideOf(int[] history, int entry, int other, int lanes) {
    return new Reports.Side(
        sites.of(history, entry), other, Lanes.first(lanes), history[entry + TIME]);
  }

  private Reports.Side ownSide() {
    return new Reports.Side(site, warp.id, lane, warp.time());
  }
}
