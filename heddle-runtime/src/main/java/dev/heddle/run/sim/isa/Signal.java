package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Location;
import dev.heddle.run.sim.machine.Mbarrier;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.Windows;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import java.util.BitSet;

/** The mbarrier that asynchronous work signals, in one block or in each block of a multicast. */
final class Signal {
  private final Access barrier;

  /** The slot of the set of ranks, or -1 if this is no multicast. */
  private final int mask;

  private final int nextOperand;

  /** Takes an mbarrier's address and, for a multicast, the operand after it. */
  Signal(Decoding d, int operand) {
    Site site = MemoryOps.weak(d, Site.Operation.LOAD, Long.BYTES, Site.Role.ORDINARY);
    barrier = d.operands().address(operand, Space.CLUSTER, site);
    boolean masked = d.has("multicast::cluster");
    boolean all = d.has("multicast::cluster::all");
    mask =
        masked
            ? d.source(operand + 1, Type.B16)
            : all ? d.slots().bound(grid -> (1L << grid.clusterSize().count()) - 1) : -1;
    nextOperand = operand + (masked ? 2 : 1);
  }

  /** Returns a shared or generic address, moved to the same place in the block with a rank. */
  static long moved(Warp warp, int lane, Space space, long address, int rank) {
    Location location = AddressOps.sharedLocation(warp, lane, space, address);
    if (location.block().rank() == rank) {
      return address;
    }
    long window = space == Space.GENERIC ? Windows.startOf(Space.SHARED) : 0;
    return window + Windows.inBlock(rank, location.address());
  }

  int nextOperand() {
    return nextOperand;
  }

  /** Returns the rank of the block that the mbarrier's own address is in. */
  int rank(Warp warp, long[] r, int lane) {
    return Location.of(warp, lane, Space.CLUSTER, address(r, lane)).block().rank();
  }

  /** Returns the ranks of a multicast, or else the one given. */
  int[] ranks(Warp warp, long[] r, int lane, int otherwise) {
    if (mask < 0) {
      return new int[] {otherwise};
    }
    long ranks = Type.U16.extend(r[mask + lane]);
    if (ranks >>> warp.grid().clusterSize().count() != 0) {
      String cause = "the multicast mask 0x" + Long.toHexString(ranks);
      throw new Halt(Fault.Kind.OUT_OF_BOUNDS, lane, cause + " names blocks outside the cluster");
    }
    return BitSet.valueOf(new long[] {ranks}).stream().toArray();
  }

  /** Returns the mbarrier for work in a block, which for a pair of blocks may be the other's. */
  Mbarrier barrierFor(Warp warp, long[] r, int lane, int rank, boolean paired) {
    int named = rank(warp, r, lane);
    int wanted = paired ? (rank & ~1) | (named & 1) : rank;
    if (mask < 0 && wanted != named) {
      String cause = "the data goes to block " + rank + " of the cluster, but the mbarrier is in ";
      throw new Halt(Fault.Kind.OTHER, lane, cause + "block " + named);
    }
    long address = moved(warp, lane, Space.CLUSTER, address(r, lane), wanted);
    barrier.begin(warp).reachAt(lane, address);
    return AsyncOps.barrierAt(Location.of(warp, lane, Space.CLUSTER, address), lane);
  }

  /** Triton gives a shared address where a generic one belongs, and a GPU takes either. */
  private long address(long[] r, int lane) {
    long address = barrier.address(r, lane);
    boolean generic = Windows.spaceOf(address) == Space.CLUSTER;
    return generic ? address - Windows.startOf(Space.CLUSTER) : address;
  }
}
