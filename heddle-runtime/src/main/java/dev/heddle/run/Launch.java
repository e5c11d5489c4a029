package dev.heddle.run;

import java.util.Optional;

/**
 * The shape of a launch. Sizes that no GPU takes are refused with an {@link
 * IllegalArgumentException}.
 *
 * @param grid how many blocks run; for a kernel with {@code .blocksareclusters}, how many clusters
 * @param block how many threads each block has
 * @param cluster how many blocks each cluster has; when empty, the kernel's own size, or one
 * @param sharedBytes each block's dynamic shared memory
 * @param stream a host program's {@code CUstream}, or 0 for the default; the simulator ignores it
 * @param cooperative whether all blocks run at once, and can use a grid's barrier
 */
public record Launch(
    Dim3 grid,
    Dim3 block,
    Optional<Dim3> cluster,
    int sharedBytes,
    long stream,
    boolean cooperative) {
  private static final Dim3 MAX_GRID = new Dim3(Integer.MAX_VALUE, 65535, 65535);
  private static final Dim3 MAX_BLOCK = new Dim3(1024, 1024, 64);
  private static final int MAX_THREADS = 1024;

  /** Checks the sizes. */
  public Launch {
    checkSize("grid", grid, MAX_GRID);
    checkSize("block", block, MAX_BLOCK);
    if (block.count() > MAX_THREADS) {
      throw new IllegalArgumentException(
          "block " + block + " has " + block.count() + " threads; the limit is " + MAX_THREADS);
    }
    if (cluster.isPresent()) {
      checkCluster(cluster.get(), grid);
    }
    if (sharedBytes < 0) {
      throw new IllegalArgumentException("shared memory of " + sharedBytes + " bytes is negative");
    }
  }

  /** Makes a launch that is not cooperative. */
  public Launch(Dim3 grid, Dim3 block, Optional<Dim3> cluster, int sharedBytes, long stream) {
    this(grid, block, cluster, sharedBytes, stream, false);
  }

  /** Returns a launch of {@code blocks} blocks with {@code threads} threads each. */
  public static Launch of(int blocks, int threads) {
    return of(Dim3.of(blocks), Dim3.of(threads));
  }

  /** Returns a launch on the default stream, with no dynamic shared memory. */
  public static Launch of(Dim3 grid, Dim3 block) {
    return new Launch(grid, block, Optional.empty(), 0, 0);
  }

  /** Returns this launch with another grid. */
  public Launch withGrid(Dim3 size) {
    return new Launch(size, block, cluster, sharedBytes, stream, cooperative);
  }

  /** Returns this launch with its blocks grouped into clusters of the given size. */
  public Launch withCluster(Dim3 size) {
    return new Launch(grid, block, Optional.of(size), sharedBytes, stream, cooperative);
  }

  /** Returns this launch with {@code bytes} of dynamic shared memory in each block. */
  public Launch withSharedBytes(int bytes) {
    return new Launch(grid, block, cluster, bytes, stream, cooperative);
  }

  /** Returns this launch on a host program's own {@code CUstream}. */
  public Launch withStream(long handle) {
    return new Launch(grid, block, cluster, sharedBytes, handle, cooperative);
  }

  /** Returns this launch as a cooperative one, or else as an ordinary one. */
  public Launch withCooperative(boolean on) {
    return new Launch(grid, block, cluster, sharedBytes, stream, on);
  }

  private static void checkCluster(Dim3 cluster, Dim3 grid) {
    checkSize("cluster", cluster, grid);
    if (grid.x() % cluster.x() != 0 || grid.y() % cluster.y() != 0 || grid.z() % cluster.z() != 0) {
      throw new IllegalArgumentException(
          "grid " + grid + " is not a whole number of clusters of " + cluster);
    }
  }

  private static void checkSize(String what, Dim3 size, Dim3 max) {
    boolean empty = size.x() < 1 || size.y() < 1 || size.z() < 1;
    if (empty || size.x() > max.x() || size.y() > max.y() || size.z() > max.z()) {
      throw new IllegalArgumentException(what + " " + size + " is not between (1,1,1) and " + max);
    }
  }
}
