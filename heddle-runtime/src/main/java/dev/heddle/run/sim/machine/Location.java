package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.memory.RegionMap;
import dev.heddle.run.sim.memory.Windows;
import dev.heddle.run.sim.ptx.Space;
import org.jspecify.annotations.Nullable;

/**
 * An address that has been looked up.
 *
 * @param space the space of the address, after any generic window is taken off
 * @param block the block whose shared memory it is in; otherwise the accessing thread's
 * @param region the region that holds it or lies closest, if one is in sight
 */
public record Location(Space space, long address, Block block, @Nullable Region region) {
  private static final int RANK_BITS = 7;

  /** Looks up an address as one thread sees it. */
  public static Location of(Warp warp, int lane, Space space, long address) {
    if (space == Space.GENERIC) {
      space = Windows.spaceOf(address);
      address -= Windows.startOf(space);
    }
    Block block = warp.block();
    if (space == Space.SHARED || space == Space.CLUSTER) {
      long rank = Windows.rankOf(address);
      if (rank == block.rank() || (space == Space.CLUSTER && rank >>> RANK_BITS == 0)) {
        Block owner = block.cluster().block(rank);
        block = owner != null ? owner : block;
        address -= owner != null ? Windows.inBlock(rank, 0) : 0;
      }
      return new Location(Space.SHARED, address, block, block.shared().nearest(address));
    }
    // A device function's parameter is on the stack once its address is taken.
    boolean stacked = space == Space.LOCAL || (space == Space.PARAM && Windows.isLocal(address));
    RegionMap regions = stacked ? warp.stack(lane).regions() : warp.grid().regions(space);
    return new Location(space, address, block, regions.nearest(address));
  }

  /** Returns at most eight bytes for a system call, which no monitor or counter sees. */
  public long read(int lane, String what, int bytes) {
    if (region == null || !region.holds(address, bytes)) {
      throw outOfBounds(lane, what);
    }
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= region.load(indexIn(region) + i, 1) << (8 * i);
    }
    return value;
  }

  /** Returns the address's index in its region. */
  public long indexIn(Region holder) {
    return address - holder.base() + holder.firstIndex();
  }

  /** Returns a fault whose cause is followed by this location. */
  public Halt fault(Fault.Kind kind, int lane, String cause) {
    if (region == null) {
      return new Halt(
          kind, lane, cause + " at " + space + " address 0x" + Long.toHexString(address));
    }
    String where = " at offset " + (address - region.base()) + " of " + region.name();
    String size = " (" + region.size() + " bytes of " + region.space() + " memory)";
    return new Halt(kind, lane, cause + where + size, region.name());
  }

  Halt outOfBounds(int lane, String what) {
    String cause = "out-of-bounds " + what;
    if (region != null && !region.isLive()) {
      cause =
          "invalid "
              + what
              + (space == Space.SHARED ? " after its block has exited" : " after free");
    } else if (region == null && address != 0 && looksConverted()) {
      cause += ", perhaps for a missing or doubled cvta,";
    }
    return fault(Fault.Kind.OUT_OF_BOUNDS, lane, cause);
  }

  private boolean looksConverted() {
    boolean small = address >>> Integer.SIZE == 0;
    return space == Space.GLOBAL ? small || Windows.spaceOf(address) != Space.GLOBAL : !small;
  }
}
