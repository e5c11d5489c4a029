package dev.heddle.run.sim.memory;

import dev.heddle.run.DeviceException;
import dev.heddle.run.Limit;
import dev.heddle.run.sim.ptx.Space;
import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/**
 * What outlives a launch: global and constant memory, the device heap, and functions' addresses.
 */
public final class DeviceMemory {
  private static final int HEAP_ALIGNMENT = 16;

  /** Addresses are never used twice, so a gap as wide as a buffer's would soon use them all up. */
  private static final int HEAP_GAP = 1024;

  private static final int CODE_STRIDE = 0x130;

  private final RegionMap global = RegionMap.of(Space.GLOBAL);
  private final RegionMap constant = RegionMap.of(Space.CONST);
  private final Map<Long, Region> heap = new HashMap<>();
  private final Map<Limit, Long> limits = new EnumMap<>(Limit.class);
  private long heapBytes;
  private long nextCode = Windows.CODE_START;

  /** Returns the global or the constant regions. */
  public RegionMap regions(Space space) {
    return space == Space.CONST ? constant : global;
  }

  public long limit(Limit limit) {
    return limits.getOrDefault(limit, limit.defaultBytes());
  }

  public void setLimit(Limit limit, long bytes) {
    limits.put(limit, bytes);
  }

  /** Returns whether any global memory is the host program's own. */
  public boolean hasMappedMemory() {
    return global.hasMapped();
  }

  /** Returns the region that holds some bytes at a generic address. */
  public Region find(long generic, long bytes) {
    Space space = Windows.spaceOf(generic);
    long address = generic - Windows.startOf(space);
    Region region = regions(space).nearest(address);
    if (region == null || !region.holds(address, bytes)) {
      throw new DeviceException(
          "no buffer or variable holds " + bytes + " bytes at 0x" + Long.toHexString(generic));
    }
    return region;
  }

  /** Returns a view of some bytes at a generic address. */
  public MemorySegment view(long generic, long bytes) {
    Region region = find(generic, bytes);
    return region.view(generic - Windows.startOf(region.space()) - region.base(), bytes);
  }

  /** Returns the address of a new block of garbage, or 0 if the heap is full. */
  public long malloc(long size, long heapLimit, Garbage garbage) {
    if (size < 0 || size > heapLimit - heapBytes - HEAP_ALIGNMENT) {
      return 0;
    }
    Region block =
        global.allocate("a block from malloc", size, HEAP_ALIGNMENT, HEAP_GAP).scramble(garbage);
    heapBytes += size + HEAP_ALIGNMENT;
    heap.put(block.base(), block);
    return block.base();
  }

  /** Frees what {@link #malloc} gave, or returns false. */
  public boolean free(long address) {
    Region block = heap.remove(address);
    if (block != null) {
      heapBytes -= block.size() + HEAP_ALIGNMENT;
      global.free(block);
    }
    return block != null;
  }

  /** Returns an address that no other function, and no data, has. */
  public long newFunctionAddress() {
    nextCode += CODE_STRIDE;
    return nextCode;
  }

  /** Forgets which bytes the last launch wrote. */
  public void startLaunch() {
    for (Region region : global.regions()) {
      region.clearMarks();
    }
  }
}
