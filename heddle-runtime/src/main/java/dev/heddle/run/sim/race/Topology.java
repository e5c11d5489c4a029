package dev.heddle.run.sim.race;

import dev.heddle.run.DeviceException;
import dev.heddle.run.Dim3;
import dev.heddle.run.Place;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Warp;

/** Numbers a launch's warps, and knows which of them a scope reaches. */
final class Topology {
  private final Grid grid;
  private final int warpsPerBlock;
  private final int blocksPerCluster;
  private final int clockHeight;

  Topology(Grid grid) {
    this.grid = grid;
    warpsPerBlock = grid.warpsPerBlock();
    blocksPerCluster = (int) grid.clusterSize().count();
    long blocks = grid.launch().grid().count();
    if (blocks > Integer.MAX_VALUE / warpsPerBlock) {
      throw new DeviceException(
          "races cannot be checked in more than " + Integer.MAX_VALUE + " warps");
    }
    clockHeight = Clock.heightFor((int) blocks * warpsPerBlock);
  }

  int clockHeight() {
    return clockHeight;
  }

  boolean hasClusters() {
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

  /** Returns the narrowest scope that holds two warps. */
  Scope distance(int warp, int other) {
    if (blockOf(warp) == blockOf(other)) {
      return Scope.BLOCK;
    }
    return clusterOf(warp) == clusterOf(other) ? Scope.CLUSTER : Scope.DEVICE;
  }

  /** Returns whether each of two accesses is strong, with a scope that holds the other's thread. */
  boolean areMorallyStrong(Site site, int warp, Site other, int otherWarp) {
    if (!site.ordering().isStrong() || !other.ordering().isStrong()) {
      return false;
    }
    Scope distance = distance(warp, otherWarp);
    return site.scope().covers(distance) && other.scope().covers(distance);
  }

  Place place(int warp, int lane, Site site) {
    return grid.place(
        blockOf(warp), warp % warpsPerBlock * Lanes.WARP_SIZE + lane, site.statement());
  }

  /** Returns a warp's block as a user counts it: by one number in a grid of one dimension. */
  String blockName(int warp) {
    Dim3 index = grid.blockIndex(blockOf(warp));
    Dim3 size = grid.launch().grid();
    return "block " + (size.count() == size.x() ? Integer.toString(index.x()) : index.toString());
  }
}
