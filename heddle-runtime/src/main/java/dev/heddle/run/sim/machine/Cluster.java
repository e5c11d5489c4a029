package dev.heddle.run.sim.machine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Blocks that start together and can reach each other's shared memory. */
public final class Cluster {
  private final List<Block> blocks = new ArrayList<>();
  private final ClusterBarrier barrier;

  Cluster(Worker worker, long number) {
    Grid grid = worker.grid();
    int size = (int) grid.clusterSize().count();
    barrier = new ClusterBarrier(grid);
    for (int rank = 0; rank < size; rank++) {
      blocks.add(new Block(worker, this, number * size + rank, rank));
    }
  }

  public ClusterBarrier barrier() {
    return barrier;
  }

  public @Nullable Block block(long rank) {
    return rank >= 0 && rank < blocks.size() ? blocks.get((int) rank) : null;
  }

  List<Block> blocks() {
    return blocks;
  }
}
