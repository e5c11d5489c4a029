package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Space;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An instruction's address operand, through which every access is checked.
 *
 * <p>It remembers the region that it last reached, so the usual access costs one range test and one
 * alignment test. Counting, race checking and the rule of {@code ld.global.nc} sit behind one flag.
 */
public final class Access {
  private final Site site;
  private final Space space;
  private final int base;
  private final long offset;
  private final long addressMask;
  private int misalignment;

  private Region region = Region.NONE;
  private @Nullable Block user;

  /** The address of the region's index 0, and the first and last index that the access fits at. */
  private long origin;

  private long first;
  private long last = -1;
  private boolean watched;

  /** Makes the operand {@code [base+offset]}, whose base register has so many bits. */
  public Access(Site site, Space space, int base, int baseBits, long offset) {
    this.site = site;
    this.space = space;
    this.base = base;
    this.offset = offset;
    addressMask = -1L >>> (Long.SIZE - baseBits);
    misalignment = site.bytes() - 1;
  }

  /** Makes this a wider access of which only the site's bytes matter, and returns it. */
  public Access alignedTo(int bytes) {
    misalignment = bytes - 1;
    return this;
  }

  public Site site() {
    return site;
  }

  /** Starts an execution of the instruction. */
  public void begin(Warp warp) {
    if (warp.block() != user || !region.isLive()) {
      last = -1;
    }
    if (site.ordering().isStrong() && site.operation() != Site.Operation.STORE) {
      warp.poll();
    }
  }

  /** Checks and reports one lane's load or store, and returns its index in {@link #region}. */
  public long reach(Warp warp, long[] registers, int lane) {
    return reachBeyond(warp, registers, lane, 0);
  }

  /** Does as {@link #reach} does, so many bytes after the operand's address. */
  public long reachBeyond(Warp warp, long[] registers, int lane, long distance) {
    long index = locate(warp, lane, address(registers, lane) + distance);
    report(warp, lane, index, -1);
    return index;
  }

  /** Checks one lane's access, and returns its index in {@link #region}. */
  public long locate(Warp warp, long[] registers, int lane) {
    return locate(warp, lane, address(registers, lane));
  }

  /** Looks up one lane's address, without checking it. */
  public Location lookUp(Warp warp, long[] registers, int lane) {
    return Location.of(warp, lane, space, address(registers, lane));
  }

  /** Returns the region that the latest lane reached. */
  public Region region() {
    return region;
  }

  /** Writes to the region that the latest lane reached, and returns the bits that changed. */
  public long store(Warp warp, long index, int bytes, long value) {
    long changed = region.store(index, bytes, value);
    if (changed != 0 && region.space() != Space.LOCAL) {
      warp.grid().changed = true;
    }
    return changed;
  }

  /** Reports a located access; see {@link Monitor#access} for {@code changed}. */
  public void report(Warp warp, int lane, long index, int changed) {
    if (watched) {
      watch(warp, lane, index, changed);
    }
  }

  private long address(long[] registers, int lane) {
    return (registers[base + lane] + offset) & addressMask;
  }

  private long locate(Warp warp, int lane, long address) {
    long index = address - origin;
    return index >= first && index <= last && (address & misalignment) == 0
        ? index
        : search(warp, lane, address);
  }

  private long search(Warp warp, int lane, long address) {
    Location location = Location.of(warp, lane, space, address);
    Region found = location.region();
    boolean inside = found != null && found.holds(location.address(), site.bytes());
    if (found == null || (!inside && !mayOverhang(found, location.address()))) {
      throw location.outOfBounds(lane, describe());
    }
    if ((address & misalignment) != 0) {
      throw location.fault(Fault.Kind.MISALIGNED, lane, "misaligned " + describe());
    }
    checkSpace(location, found.space(), lane);
    long index = location.indexIn(found);
    Grid grid = warp.grid();
    boolean marks = site.writes() || site.role() == Role.NON_COHERENT;
    region = found;
    user = warp.block();
    origin = address - index;
    first = found.firstIndex();
    last = found.space() == Space.LOCAL ? -1 : first + found.size() - site.bytes();
    watched = grid.isWatched() || !inside || (marks && found.space() == Space.GLOBAL);
    return index;
  }

  /** A sub-word atomic works on the aligned word, of which its variable may fill only a part. */
  private boolean mayOverhang(Region found, long address) {
    return (site.role() == Role.GUESS || site.role() == Role.MASKABLE)
        && site.bytes() == Integer.BYTES
        && found.isLive()
        && address + Integer.BYTES > found.base()
        && address < found.base() + found.size();
  }

  private void checkSpace(Location location, Space reached, int lane) {
    if (site.writes() && (reached == Space.CONST || reached == Space.PARAM)) {
      String memory = reached == Space.CONST ? "constant memory" : "a kernel's parameter";
      throw location.fault(
          Fault.Kind.READ_ONLY, lane, "write to " + memory + ", which is read-only: " + describe());
    }
    if (reached == Space.LOCAL && site.writes() && site.operation() != Site.Operation.STORE) {
      throw location.fault(Fault.Kind.OTHER, lane, "local memory has no atomics: " + describe());
    }
  }

  private void watch(Warp warp, int lane, long index, int changed) {
    Space reached = region.space();
    if (site.role() == Role.MASKABLE && changed != 0) {
      long lowest = index + Integer.numberOfTrailingZeros(changed);
      long highest = index + Integer.SIZE - 1 - Integer.numberOfLeadingZeros(changed);
      if (lowest < first || highest >= first + region.size()) {
        throw locationOf(warp, index).outOfBounds(lane, describe());
      }
    }
    if (reached == Space.GLOBAL && (site.writes() || site.role() == Role.NON_COHERENT)) {
      mark(warp, lane, index, changed);
    }
    Counters counters = warp.grid().counters();
    if (counters != null) {
      counters.count(reached, site.operation(), misalignment + 1, 1);
    }
    if (reached == Space.GLOBAL || reached == Space.SHARED) {
      warp.grid().monitor().access(site, warp, lane, region, index, changed);
    }
  }

  private void mark(Warp warp, int lane, long index, int changed) {
    for (int at = 0; at < site.bytes(); at += Long.BYTES) {
      int bytes = (1 << Math.min(site.bytes() - at, Long.BYTES)) - 1;
      if (!region.mark(index + at, bytes & changed & ~(site.skipped() >>> at), site.writes())) {
        String cause = "ld.global.nc reads bytes that the launch writes: " + describe();
        throw locationOf(warp, index).fault(Fault.Kind.READ_ONLY, lane, cause);
      }
    }
  }

  private Location locationOf(Warp warp, long index) {
    return new Location(region.space(), region.base() + index - first, warp.block(), region);
  }

  private String describe() {
    String operation = site.operation().name().toLowerCase(Locale.ROOT);
    return operation + " of " + site.bytes() + (site.bytes() == 1 ? " byte" : " bytes");
  }
}
