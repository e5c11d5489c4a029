package dev.heddle.run;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a kernel's PTX asks of the GPU and of each launch.
 *
 * @param architecture the number in the module's target: 90 for {@code sm_90a}
 * @param parameterOffsets where each parameter lies when all are packed into one buffer
 * @param sharedBytes the shared variables of the kernel and of all that it may call
 * @param constantBytes the constant variables of the module
 * @param block the only size that a block may have
 * @param maxThreads the most threads that a block may have
 * @param cluster the only size that a cluster may have
 * @param maxClusterBlocks the most blocks that a cluster may have
 * @param needsCluster whether the kernel or else the launch must give a cluster's size
 * @param gridCountsClusters whether a launch's grid is in clusters, and not in blocks
 * @param systemCalls the driver's functions that it may call, such as {@code malloc} and {@code
 *     vprintf}
 */
public record KernelNeeds(
    int architecture,
    List<Integer> parameterOffsets,
    long sharedBytes,
    long constantBytes,
    Optional<Dim3> block,
    Optional<Integer> maxThreads,
    Optional<Dim3> cluster,
    Optional<Integer> maxClusterBlocks,
    boolean needsCluster,
    boolean gridCountsClusters,
    Set<String> systemCalls) {

  /** Copies the collections. */
  public KernelNeeds {
    parameterOffsets = List.copyOf(parameterOffsets);
    systemCalls = Set.copyOf(systemCalls);
  }
}
