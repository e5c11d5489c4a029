package dev.heddle.emit;

import static dev.heddle.ir.LaunchBound.BLOCKS_ARE_CLUSTERS;
import static dev.heddle.ir.LaunchBound.CLUSTER_SIZE;
import static dev.heddle.ir.LaunchBound.MAX_CLUSTER_RANK;
import static dev.heddle.ir.LaunchBound.MAX_REGISTERS;
import static dev.heddle.ir.LaunchBound.MAX_THREADS;
import static dev.heddle.ir.LaunchBound.MIN_BLOCKS_PER_SM;
import static dev.heddle.ir.LaunchBound.REQUIRED_THREADS;

import dev.heddle.diag.CompileError;
import dev.heddle.emit.ptx.Needs;
import dev.heddle.emit.ptx.Streamer;
import dev.heddle.ir.Function;
import dev.heddle.ir.LaunchBound;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;
import java.util.List;

/**
 * Prints what a kernel says about its launch. ptxas refuses an upper bound beside an exact size, so
 * the exact size wins. Before sm_90 there are no clusters, and their bounds are dropped.
 */
final class LaunchBounds {
  private LaunchBounds() {}

  static void print(Function kernel, Target target, Streamer out, Needs needs) {
    boolean exactBlock = print(kernel, REQUIRED_THREADS, out);
    if (!exactBlock) {
      print(kernel, MAX_THREADS, out);
    }
    print(kernel, MIN_BLOCKS_PER_SM, out);
    print(kernel, MAX_REGISTERS, out);
    if (!target.has(Feature.CLUSTERS)) {
      return;
    }
    boolean blocksAreClusters = kernel.launchBound(BLOCKS_ARE_CLUSTERS) != null;
    if (kernel.launchBound(CLUSTER_SIZE) != null && !blocksAreClusters) {
      out.explicitCluster();
    }
    boolean exactCluster = print(kernel, CLUSTER_SIZE, out);
    if (!exactCluster) {
      print(kernel, MAX_CLUSTER_RANK, out);
    }
    if (blocksAreClusters) {
      if (!exactBlock || !exactCluster) {
        throw new CompileError("nvvm.blocksareclusters needs nvvm.reqntid and nvvm.cluster_dim");
      }
      needs.feature(Feature.BLOCKS_ARE_CLUSTERS, BLOCKS_ARE_CLUSTERS.attribute());
      out.launchBound(BLOCKS_ARE_CLUSTERS, List.of());
    }
  }

  /** Prints a bound if it is stated. A zero leaves it to the launch. */
  private static boolean print(Function kernel, LaunchBound bound, Streamer out) {
    List<Integer> numbers = kernel.launchBound(bound);
    if (numbers == null || numbers.isEmpty() || numbers.contains(0)) {
      return false;
    }
    out.launchBound(bound, numbers);
    return true;
  }
}
