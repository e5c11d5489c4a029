package dev.heddle.run.sim.machine;

import dev.heddle.run.Dim3;
import dev.heddle.run.sim.memory.Fingerprint;
import dev.heddle.run.sim.memory.Garbage;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.memory.RegionMap;
import dev.heddle.run.sim.ptx.Space;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A thread block: its warps, shared memory and barriers. */
public final class Block {
  /** How many numbered barriers a block has. */
  public static final int BARRIERS = 16;

  /** What a family of instructions keeps for a block, such as its tensor memory. */
  public interface Unit {
    /** Sees a warp's last thread exit, while the block's shared memory is still there. */
    default void exited(Warp warp) {}
  }

  private final Worker worker;
  private final Grid grid;
  private final Cluster cluster;
  private final long number;
  private final int rank;
  private final Dim3 index;
  private final RegionMap shared = RegionMap.of(Space.SHARED);
  private final @Nullable BlockBarrier[] barriers = new BlockBarrier[BARRIERS];
  private final Map<Long, Mbarrier> mbarriers = new HashMap<>();
  private final Map<Class<?>, Unit> units = new LinkedHashMap<>();
  private int liveWarps;

  Block(Worker worker, Cluster cluster, long number, int rank) {
    this.worker = worker;
    grid = worker.grid();
    this.cluster = cluster;
    this.number = number;
    this.rank = rank;
    index = grid.blockIndex(number);
    liveWarps = grid.warpsPerBlock();
  }

  public Cluster cluster() {
    return cluster;
  }

  /**
   * Returns the block's number in the order of launch, in which a cluster's blocks are adjacent.
   */
  public long number() {
    return number;
  }

  /** Returns the block's coordinates in the grid. */
  public Dim3 index() {
    return index;
  }

  /** Returns the block's number in its cluster. */
  public int rank() {
    return rank;
  }

  /** Returns the shared variables that decoded code has named so far. */
  public RegionMap shared() {
    List<Region> layout = grid.sharedLayout().regions();
    for (int i = shared.regions().size(); i < layout.size(); i++) {
      // The noise is the variable's own, so it does not show when the variable was first looked up.
      long seed = Fingerprint.of(Fingerprint.of(~grid.options().schedule(), number), i);
      Region region = shared.allocateLike(layout.get(i)).scramble(new Garbage(seed));
      if (liveWarps == 0) {
        region.free();
      }
    }
    return shared;
  }

  /** Returns the initialised mbarriers, by their shared address. */
  public Map<Long, Mbarrier> mbarriers() {
    return mbarriers;
  }

  /** Returns a barrier's open phase, which waits for so many warps if it is new. */
  public BlockBarrier barrier(int id, int warps) {
    BlockBarrier phase = barriers[id];
    if (phase == null || phase.isComplete()) {
      phase = new BlockBarrier(this, warps, grid.monitor());
      barriers[id] = phase;
    }
    return phase;
  }

  /** Returns the block's unit of a kind, which is made when it is first asked for. */
  public <T extends Unit> T unit(Class<T> kind, Supplier<T> maker) {
    return kind.cast(units.computeIfAbsent(kind, _ -> maker.get()));
  }

  public int liveWarps() {
    return liveWarps;
  }

  void warpExited(Warp warp) {
    liveWarps--;
    units.values().forEach(unit -> unit.exited(warp));
    for (BlockBarrier phase : barriers) {
      if (phase != null) {
        phase.settle();
      }
    }
    if (liveWarps == 0) {
      grid.monitor().finished(this);
      worker.finishedBlocks++;
      for (Region region : shared.regions()) {
        region.free();
      }
    }
  }
}
