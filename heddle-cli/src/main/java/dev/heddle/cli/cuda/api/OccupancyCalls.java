package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.Function;
import dev.heddle.cli.cuda.model.GpuModel;
import dev.heddle.cli.cuda.model.Libc;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.run.Dim3;

/** How many blocks and clusters of a kernel the GPU holds at once. */
record OccupancyCalls(Cuda cuda) {
  @Exported(
      "cuOccupancyMaxActiveBlocksPerMultiprocessor cudaOccupancyMaxActiveBlocksPerMultiprocessor"
          + " cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags"
          + " cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags")
  void blocks(Pointer out, Function function, int threads, long sharedBytes) {
    out.setInt(function.residentBlocks(threads, sharedBytes));
  }

  /** Of the block sizes that keep the most threads resident, this takes the largest. */
  @Exported("cuOccupancyMaxPotentialBlockSize cuOccupancyMaxPotentialBlockSizeWithFlags")
  void bestBlock(
      Pointer grid, Pointer block, Function function, long sharedOf, long sharedBytes, int limit) {
    require(limit >= 0, "the limit is negative");
    int most = function.get(Function.Attribute.MAX_THREADS);
    int bestThreads = 0;
    int bestBlocks = 0;
    for (int threads = limit == 0 ? most : Math.min(limit, most);
        threads > 0;
        threads = (threads - 1) & -GpuModel.WARP_SIZE) {
      long shared = sharedOf == 0 ? sharedBytes : Libc.call(sharedOf, threads);
      int blocks = function.residentBlocks(threads, shared);
      if (blocks * threads > bestBlocks * bestThreads) {
        bestThreads = threads;
        bestBlocks = blocks;
      }
    }
    grid.setInt(bestBlocks * cuda.gpu().multiprocessors);
    block.setInt(bestThreads);
  }

  @Exported("cuOccupancyAvailableDynamicSMemPerBlock cudaOccupancyAvailableDynamicSMemPerBlock")
  void availableShared(Pointer out, Function function, int blocks, int threads) {
    require(
        blocks > 0 && function.residentBlocks(threads, 0) >= blocks, "so many blocks never fit");
    long fits = 0;
    for (long step = Integer.highestOneBit(cuda.gpu().sharedBytes); step > 0; step /= 2) {
      fits += function.residentBlocks(threads, fits + step) >= blocks ? step : 0;
    }
    out.setLong(fits);
  }

  @Exported("cuOccupancyMaxPotentialClusterSize cudaOccupancyMaxPotentialClusterSize")
  void largestCluster(Call call, Pointer out, Function function, Pointer pointer) {
    LaunchConfig config = new LaunchConfig(pointer, call.symbol().isRuntime());
    long largest =
        function.ownCluster().map(Dim3::count).orElse((long) function.maxClusterBlocks());
    out.setInt(
        (int) Math.min(largest, function.residentBlocks(config.block(), config.sharedBytes())));
  }

  @Exported("cuOccupancyMaxActiveClusters cudaOccupancyMaxActiveClusters")
  void clusters(Call call, Pointer out, Function function, Pointer pointer) {
    LaunchConfig config = new LaunchConfig(pointer, call.symbol().isRuntime());
    long size = function.clusterOf(config.cluster()).map(Dim3::count).orElse(0L);
    require(size > 0, Result.INVALID_CLUSTER_SIZE, "neither kernel nor launch has a cluster size");
    out.setInt((int) (function.residentBlocks(config.block(), config.sharedBytes()) / size));
  }
}
