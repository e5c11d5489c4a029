package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.memory.Journal;
import dev.heddle.run.sim.memory.Marks;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.memory.Windows;
import dev.heddle.run.sim.ptx.Space;
import java.util.Objects;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The way to memory of one {@link Access} on one host thread. A lane first reaches its address,
 * which checks it, and then loads or stores at the index that it got.
 *
 * <p>A port remembers the region that it last reached, so the usual access costs one range test and
 * one alignment test. Counting and monitors sit behind one flag.
 */
public final class Port {
  final Access access;
  private final Site site;
  private final int misalignment;
  private final int touched;
  private Warp warp;
  private int lane;
  private Region region = Region.NONE;

  /** The address of the region's index 0. */
  private long origin;

  /** The first address at which the access fits, and how many there are; none if unknown. */
  private long start;

  private long room;
  private @Nullable Marks marks;
  private boolean watched;
  private boolean journaled;

  Port(Access access, Warp warp) {
    this.access = access;
    this.warp = warp;
    site = access.site;
    misalignment = access.misalignment;
    touched = site.touched();
  }

  Port open(Warp user) {
    if (user != warp) {
      if (region.space() == Space.SHARED && user.block() != warp.block()) {
        moveTo(user.block());
      }
      warp = user;
    }
    if (!region.isLive()) {
      room = 0;
    }
    return this;
  }

  /** Sets a window for loads of the bytes from one distance after an address up to another. */
  public void show(Window window, int from, int to) {
    long first = (start - from + misalignment) & ~misalignment;
    long last = start + region.size() - to;
    long count =
        isPlain() && last >= first ? ((last - first) >>> Integer.bitCount(misalignment)) + 1 : 0;
    window.set(region, marks, first, count, first - origin);
  }

  /**
   * Returns the index of some bytes that can be loaded without reaching each, since they are inside
   * the region that was last reached and nothing watches them; or else -1.
   */
  public long reachPlainly(long address, int bytes) {
    boolean inside = address >= start && address - start <= region.size() - bytes;
    return inside && isPlain() && marks == null ? address - origin : -1;
  }

  /** Checks and reports one lane's load or store, and returns its index. */
  public long reach(long[] registers, int lane) {
    return reachAt(lane, access.address(registers, lane));
  }

  /** Does as {@link #reach} does, at an address that the instruction has worked out. */
  public long reachAt(int lane, long address) {
    long index = locate(lane, address);
    report(index, -1);
    return index;
  }

  /** Checks one lane's access, and returns its index. An atomic reports it when it is done. */
  public long locate(int lane, long address) {
    this.lane = lane;
    return fits(address) || fitsOwnStack(address) ? address - origin : search(address);
  }

  /** Reports a located access; see {@link Monitor#access} for {@code changed}. */
  public void report(long index, int changed) {
    if (watched) {
      watch(index, changed);
    } else {
      mark(index, changed);
    }
  }

  /** Returns the space that the latest lane reached. */
  public Space space() {
    return region.space();
  }

  /** Returns one, two, four or eight aligned bytes of what the latest lane reached. */
  public long load(long index, int bytes) {
    return watched || journaled
        ? Span.load(site, warp, lane, region, index, bytes)
        : region.load(index, bytes);
  }

  /** Writes such bytes, and returns the bits that changed. */
  public long store(long index, int bytes, long value) {
    if (watched || journaled) {
      return Span.store(site, warp, lane, region, index, bytes, value);
    }
    long changed = region.store(index, bytes, value);
    warp.worker().changed |= changed != 0 && region.space() != Space.LOCAL;
    return changed;
  }

  /**
   * Stores a register of a whole warp at once, if its lanes write side by side in the region that
   * was last reached, as most do. Otherwise it does nothing, and returns false.
   */
  public boolean storeCoalesced(long[] registers, int slot) {
    int bytes = site.bytes();
    long address = access.address(registers, 0);
    long last = address + (Lanes.WARP_SIZE - 1L) * bytes;
    if (watched
        || region.isCached()
        || !fits(address)
        || !fits(last)
        || !access.strides(registers, bytes)) {
      return false;
    }
    long index = address - origin;
    Worker worker = warp.worker();
    if (!journaled) {
      worker.changed |= region.storeAll(index, bytes, registers, slot, Lanes.WARP_SIZE);
      if (marks != null) {
        marks.markWritten(index, last - origin + bytes);
      }
    } else if (!Objects.requireNonNull(worker.journal)
        .addStores(region, index, bytes, registers, slot, Lanes.WARP_SIZE)) {
      worker.needsOrder();
    }
    return true;
  }

  /** Updates such bytes with an operand, for an atomic whose result nothing reads. */
  public void reduce(long index, int bytes, long operand, LongBinaryOperator update) {
    Worker worker = warp.worker();
    if (!journaled) {
      store(index, bytes, update.applyAsLong(load(index, bytes), operand));
    } else if (!Objects.requireNonNull(worker.journal)
        .addUpdate(region, index, bytes, operand, update)) {
      worker.needsOrder();
    }
  }

  /** Returns the bytes that the latest lane reached, for a copy that reads or writes them later. */
  public Span span(long index) {
    return new Span(site, warp, lane, region, index);
  }

  private boolean isPlain() {
    return room != 0 && !journaled && (!watched || isIgnored());
  }

  private boolean isIgnored() {
    return warp.worker().counters() == null
        && !site.ordering().isStrong()
        && !site.writes()
        && warp.grid().monitor().ignoresWeakLoads(region);
  }

  private boolean fits(long address) {
    return Long.compareUnsigned(address - start, room) < 0 && (address & misalignment) == 0;
  }

  /** Each lane's local memory is a region of its own, but lanes mostly have the same ones. */
  private boolean fitsOwnStack(long address) {
    boolean fits =
        region.space() == Space.LOCAL
            && region.holds(region.base() + address - start, site.bytes())
            && (address & misalignment) == 0;
    Region own = fits ? warp.stack(lane).twinOf(region) : null;
    region = own == null ? region : own;
    return own != null;
  }

  private long search(long address) {
    Location location = Location.of(warp, lane, access.space, address);
    Region found = rules().check(location);
    long index = location.indexIn(found);
    region = found;
    origin = address - index;
    start = origin + found.firstIndex();
    room = found.space() == Space.LOCAL ? 0 : Math.max(found.size() - site.bytes() + 1, 0);
    watched = warp.grid().isWatched() || !found.holds(location.address(), site.bytes());
    marks = null;
    journaled = false;
    if (found.space() == Space.GLOBAL) {
      enterGlobal(warp.worker().journal);
    }
    return index;
  }

  /**
   * Blocks have the same shared variables, so an address of a block's own fits the next one too.
   */
  private void moveTo(Block block) {
    long window = access.space == Space.GENERIC ? Windows.startOf(Space.SHARED) : 0;
    Region same = start - window == region.base() ? block.shared().nearest(region.base()) : null;
    if (same != null) {
      region = same;
    } else {
      room = 0;
    }
  }

  private void enterGlobal(@Nullable Journal journal) {
    boolean cached = site.role() == Role.NON_COHERENT;
    if (journal == null) {
      marks = site.writes() || cached ? region.marksFor(site.writes()) : null;
    } else if (site.writes()) {
      journal.willWrite(region);
      journaled = true;
    } else if (cached && region.isWritten()) {
      warp.worker().needsOrder();
    } else {
      journaled = journal.willRead(region);
      marks = cached ? journal.cachedReadsOf(region) : null;
    }
  }

  private void watch(long index, int changed) {
    Space reached = region.space();
    if (site.role() == Role.MASKABLE && changed != 0) {
      long lowest = index + Integer.numberOfTrailingZeros(changed);
      long highest = index + Integer.SIZE - 1 - Integer.numberOfLeadingZeros(changed);
      if (lowest < region.firstIndex() || highest >= region.firstIndex() + region.size()) {
        throw locationOf(index).outOfBounds(lane, rules().describe());
      }
    }
    mark(index, changed);
    Counters counters = warp.worker().counters();
    if (counters != null) {
      counters.count(reached, site.operation(), misalignment + 1, 1);
    }
    if (reached == Space.GLOBAL || reached == Space.SHARED) {
      warp.grid().monitor().access(site, warp, lane, region, index, changed);
    }
  }

  private void mark(long index, int changed) {
    if (marks != null && !marks.mark(index, touched & changed, site.writes())) {
      String cause = "ld.global.nc reads bytes that the launch writes: " + rules().describe();
      throw locationOf(index).fault(Fault.Kind.READ_ONLY, lane, cause);
    }
  }

  private AccessRules rules() {
    return new AccessRules(site, misalignment, warp, lane);
  }

  private Location locationOf(long index) {
    return new Location(
        region.space(), region.base() + index - region.firstIndex(), warp.block(), region);
  }
}
