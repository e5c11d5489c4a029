package dev.heddle.run.sim.order;

import dev.heddle.run.DeviceException;
import dev.heddle.run.Dim3;
import dev.heddle.run.Place;
import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Warp;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Numbers a launch's warps, and knows which of them a scope reaches and which have finished. */
public final class Topology {
  private final Grid grid;
  private final int warpsPerBlock;
  private final int blocksPerCluster;
  private final BitSet finishedBlocks = new BitSet();
  private final BitSet finishedClusters = new BitSet();
  private final BitSet releasingClusters = new BitSet();

  Topology(Grid grid) {
    this.grid = grid;
    warpsPerBlock = grid.warpsPerBlock();
    blocksPerCluster = (int) grid.clusterSize().count();
    long blocks = grid.launch().grid().count();
    if (blocks > Integer.MAX_VALUE / warpsPerBlock) {
      throw new DeviceException(
          "the memory model cannot be followed in more than " + Integer.MAX_VALUE + " warps");
    }
  }

  public boolean hasClusters() {
    return blocksPerCluster > 1;
  }

  int idOf(Warp warp) {
    return (int) warp.block().number() * warpsPerBlock + warp.index();
  }

  int blockOf(int warp) {
    return warp / warpsPerBlock;
  }

  int clusterOf(int warp) {
    return blockOf(warp) / blocksPerCluster;
  }

  /** Returns a warp's number in its block. */
  public int indexOf(int warp) {
    return warp % warpsPerBlock;
  }

  /** Notes that a block has finished, and returns its cluster's warps if it was the last there. */
  IntStream finish(Block block) {
    int cluster = (int) block.number() / blocksPerCluster;
    int first = cluster * blocksPerCluster;
    finishedBlocks.set((int) block.number());
    if (!IntStream.range(first, first + blocksPerCluster).allMatch(finishedBlocks::get)) {
      return IntStream.empty();
    }
    finishedClusters.set(cluster);
    return IntStream.range(first * warpsPerBlock, (first + blocksPerCluster) * warpsPerBlock);
  }

  /** Notes a fence or a write that may tell other clusters of what one has done. */
  void noteRelease(int cluster) {
    releasingClusters.set(cluster);
  }

  boolean isClusterOver(int cluster) {
    return finishedClusters.get(cluster);
  }

  /** Asynchronous work can act in a block's name until its whole cluster has finished. */
  boolean isBlockOver(int block) {
    return isClusterOver(block / blocksPerCluster);
  }

  /** Returns whether a warp's cluster has finished. */
  public boolean isOver(int warp) {
    return isClusterOver(clusterOf(warp));
  }

  /** Returns whether no access that is still to come can be ordered after one of a warp's. */
  public boolean isOrphan(int warp) {
    return isOver(warp) && !releasingClusters.get(clusterOf(warp));
  }

  /** Returns the narrowest scope that holds two warps. */
  public Scope distance(int warp, int other) {
    if (blockOf(warp) == blockOf(other)) {
      return Scope.BLOCK;
    }
    return clusterOf(warp) == clusterOf(other) ? Scope.CLUSTER : Scope.DEVICE;
  }

  /** Returns whether each of two accesses is strong, with a scope that holds the other's thread. */
  public boolean areMorallyStrong(Site site, int warp, Site other, int otherWarp) {
    if (!site.ordering().isStrong() || !other.ordering().isStrong()) {
      return false;
    }
    Scope distance = distance(warp, otherWarp);
    return site.scope().covers(distance) && other.scope().covers(distance);
  }

  public Place place(int warp, int lane, Site site) {
    return grid.place(blockOf(warp), indexOf(warp) * Lanes.WARP_SIZE + lane, site.statement());
  }

  /** Returns a warp's block as a user counts it: by one number in a grid of one dimension. */
  public String blockName(int warp) {
    Dim3 index = grid.blockIndex(blockOf(warp));
    Dim3 size = grid.launch().grid();
    return "block " + (size.count() == size.x() ? Integer.toString(index.x()) : index.toString());
  }
}
