package dev.heddle.run.sim.memory;

import dev.heddle.run.DeviceException;
import dev.heddle.run.sim.ptx.Space;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The regions of one state space, in order of address. It leaves a gap before each, and gives each
 * the alignment that it asks for and no more.
 */
public final class RegionMap {
  private static final long MAX_REGION_BYTES = (8L << 30) - 1024;
  private static final int REMEMBERED_FREES = 4096;

  private final List<Region> regions = new ArrayList<>();
  private final Space space;
  private final long end;
  private final int gap;
  private long top;
  private boolean packed;
  private int freed;
  private int mapped;

  private RegionMap(Space space, long start, long end, int gap) {
    this.space = space;
    this.top = start;
    this.end = end;
    this.gap = gap;
  }

  /** Returns an empty map for global, constant, shared, local or parameter memory. */
  public static RegionMap of(Space space) {
    return switch (space) {
      case GLOBAL -> new RegionMap(space, Windows.GLOBAL_START, Windows.GLOBAL_END, 1 << 20);
      case CONST -> new RegionMap(space, Windows.CONST_START, Windows.SIZE, 1024);
      case LOCAL -> new RegionMap(space, Windows.LOCAL_START, Windows.CONST_START, 256);
      case PARAM -> new RegionMap(space, Windows.PARAM_START, Windows.LOCAL_START, 1024);
      default -> new RegionMap(Space.SHARED, 0, 1 << Windows.SHARED_BITS, 1024);
    };
  }

  /**
   * Returns a new region of zeros. In shared memory, a first one of whole words is at address 0.
   */
  public Region allocate(String name, long size, int alignment) {
    return allocate(name, size, alignment, gap);
  }

  /** Has an empty map put its regions side by side, from an address on. */
  public void packFrom(long address) {
    packed = true;
    top = address;
  }

  /** Allocates after a gap of another size. */
  Region allocate(String name, long size, int alignment, int distance) {
    boolean atZero = top == 0 && alignment >= Integer.BYTES;
    long spread =
        atZero ? 0 : ((top + distance + 2L * alignment - 1) & (-2L * alignment)) + alignment;
    long base = packed ? (top + alignment - 1) & -alignment : spread;
    if (size > Math.min(MAX_REGION_BYTES, end - base)) {
      throw new DeviceException(
          "the simulator's " + space + " memory has no room for the " + size + " bytes of " + name);
    }
    return add(new Region(name, space, base, size));
  }

  /** Adds a region of zeros at the same address as one of another map. */
  public Region allocateLike(Region model) {
    return add(new Region(model.name(), space, model.base(), model.size()));
  }

  /** Adds a native segment of the host program, at its own address. */
  public Region map(String name, MemorySegment segment) {
    Region region = new Region(name, segment);
    String where = name + " at 0x" + Long.toHexString(region.base());
    if (!Windows.isForHost(region.base(), region.size())) {
      throw new DeviceException("cannot map " + where + ": the simulator uses that address");
    }
    int place = countUpTo(region.base());
    for (Region other :
        regions.subList(Math.max(place - 1, 0), Math.min(place + 1, regions.size()))) {
      if (other.base() < endOf(region) && region.base() < endOf(other)) {
        throw new DeviceException("cannot map " + where + ": it overlaps " + other.name());
      }
    }
    regions.add(place, region);
    mapped++;
    return region;
  }

  /** Frees a region. The latest freed ones stay, to name an access that comes too late. */
  public void free(Region region) {
    region.free();
    if (region.isMapped()) {
      mapped--;
      regions.remove(countUpTo(region.base()) - 1); // the host will use its addresses again
    } else if (++freed > REMEMBERED_FREES && 2 * freed > regions.size()) {
      regions.removeIf(other -> !other.isLive());
      freed = 0;
    }
  }

  boolean hasMapped() {
    return mapped > 0;
  }

  /** Returns an address above every region. */
  public long top() {
    return top;
  }

  /** Drops the regions allocated since {@link #top} gave an address, and returns their size. */
  public long popTo(long address) {
    long bytes = 0;
    while (!regions.isEmpty() && regions.getLast().base() >= address) {
      bytes += regions.removeLast().size();
    }
    top = address;
    return bytes;
  }

  /** Returns the region that holds an address or else lies closest to it, if any is in sight. */
  public @Nullable Region nearest(long address) {
    int low = countUpTo(address);
    Region below = low > 0 ? regions.get(low - 1) : null;
    Region above = low < regions.size() ? regions.get(low) : null;
    long past = below == null ? Long.MAX_VALUE : address - below.base() - below.size();
    long before = above == null || address < -gap ? Long.MAX_VALUE : above.base() - address;
    return Math.min(past, before) > 16L * gap ? null : past < before ? below : above;
  }

  /** Returns the regions, which the caller leaves unchanged. */
  public List<Region> regions() {
    return regions;
  }

  /** Returns a digest of all the contents. */
  public long fingerprint() {
    long digest = top;
    for (Region region : regions) {
      digest = Fingerprint.of(digest, region.fingerprint());
    }
    return digest;
  }

  /** Returns how many regions start at or before an address. */
  private int countUpTo(long address) {
    int low = 0;
    int high = regions.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (regions.get(middle).base() <= address) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private Region add(Region region) {
    regions.add(countUpTo(region.base()), region);
    top = endOf(region);
    return region;
  }

  private static long endOf(Region region) {
    return region.base() + Math.max(region.size(), 1);
  }
}
