package dev.heddle.run.sim;

import dev.heddle.run.Dim3;
import dev.heddle.run.KernelNeeds;
import dev.heddle.run.Launch;
import dev.heddle.run.sim.isa.KernelUses;
import dev.heddle.run.sim.machine.Rules;
import dev.heddle.run.sim.machine.SharedLayout;
import dev.heddle.run.sim.ptx.ParsedModule;
import dev.heddle.run.sim.ptx.PtxException;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a kernel's directives, and every GPU, demand of a launch's shape. */
record LaunchBounds(ParsedModule module, PtxFunction kernel) {
  private static final int MAX_CLUSTER_BLOCKS = 16;

  /** Returns the launch with the kernel's own cluster size, having checked it. */
  Launch apply(Launch given, Rules rules) {
    boolean inClusters = kernel.directive("blocksareclusters") != null && rules == Rules.CURRENT;
    Launch launch = inClusters ? inBlocks(given) : given;
    Dim3 required = shape("reqntid");
    if (required != null && !isSame(required, launch.block())) {
      throw refusal("needs blocks of " + required + " threads, not " + launch.block());
    }
    Dim3 most = shape("maxntid");
    if (most != null && launch.block().count() > most.count()) {
      throw refusal("takes at most " + most.count() + " threads in a block, not " + launch.block());
    }
    if (launch.sharedBytes() > SharedLayout.MAX_BYTES) {
      throw refusal("cannot have more than " + SharedLayout.MAX_BYTES + " bytes of shared memory");
    }
    Dim3 cluster = clusterSize(launch);
    try {
      return cluster == null ? launch : launch.withCluster(cluster);
    } catch (IllegalArgumentException e) {
      throw refusal("has its own cluster size, and " + e.getMessage());
    }
  }

  /** Returns the same demands as data, with the memory that the kernel declares. */
  KernelNeeds needs() {
    List<Integer> offsets = new ArrayList<>();
    long end = 0;
    for (Variable parameter : kernel.parameters()) {
      offsets.add((int) align(end, parameter));
      end = offsets.getLast() + parameter.size();
    }
    Optional<Dim3> block = Optional.ofNullable(shape("reqntid"));
    KernelUses uses = KernelUses.of(module, kernel);
    return new KernelNeeds(
        module.architecture(),
        offsets,
        bytesOf(uses.sharedVariables(), Space.SHARED),
        bytesOf(module.variables(), Space.CONST),
        block,
        block.or(() -> Optional.ofNullable(shape("maxntid"))).map(size -> (int) size.count()),
        Optional.ofNullable(shape("reqnctapercluster")),
        Optional.ofNullable(shape("maxclusterrank")).map(Dim3::x),
        kernel.directive("explicitcluster") != null,
        kernel.directive("blocksareclusters") != null,
        uses.externalFunctions());
  }

  private static long bytesOf(Collection<Variable> variables, Space space) {
    long bytes = 0;
    for (Variable variable : variables) {
      if (variable.space() == space && !variable.isExternal()) {
        bytes = align(bytes, variable) + variable.size();
      }
    }
    return bytes;
  }

  private static long align(long offset, Variable variable) {
    return Math.ceilDiv(offset, variable.alignment()) * variable.alignment();
  }

  /** Returns a launch whose grid counts clusters as one whose grid counts blocks. */
  private Launch inBlocks(Launch launch) {
    Dim3 cluster = shape("reqnctapercluster");
    if (cluster == null || shape("reqntid") == null) {
      throw refusal("has .blocksareclusters, which needs .reqntid and .reqnctapercluster");
    }
    Dim3 grid = launch.grid();
    try {
      return launch.withGrid(
          new Dim3(
              Math.multiplyExact(grid.x(), cluster.x()),
              Math.multiplyExact(grid.y(), cluster.y()),
              Math.multiplyExact(grid.z(), cluster.z())));
    } catch (ArithmeticException | IllegalArgumentException _) {
      throw refusal("cannot have " + grid + " clusters of " + cluster + " blocks");
    }
  }

  private @Nullable Dim3 clusterSize(Launch launch) {
    Dim3 required = shape("reqnctapercluster");
    Dim3 cluster = launch.cluster().orElse(required);
    if (cluster == null) {
      if (kernel.directive("explicitcluster") != null) {
        throw refusal("must be launched with a cluster size");
      }
      return null;
    }
    if (required != null && !isSame(required, cluster)) {
      throw refusal("needs clusters of " + required + " blocks, not " + cluster);
    }
    Dim3 rank = shape("maxclusterrank");
    long most = rank == null ? MAX_CLUSTER_BLOCKS : Math.min(rank.count(), MAX_CLUSTER_BLOCKS);
    if (cluster.count() > most) {
      throw refusal("takes at most " + most + " blocks in a cluster, not " + cluster);
    }
    return cluster;
  }

  private @Nullable Dim3 shape(String directive) {
    List<Integer> sizes = kernel.directive(directive);
    if (sizes == null || sizes.isEmpty()) {
      return null;
    }
    return new Dim3(
        sizes.get(0), sizes.size() > 1 ? sizes.get(1) : 1, sizes.size() > 2 ? sizes.get(2) : 1);
  }

  private static boolean isSame(Dim3 a, Dim3 b) {
    return a.x() == b.x() && a.y() == b.y() && a.z() == b.z();
  }

  private PtxException refusal(String why) {
    return module.error(kernel.line(), "kernel " + kernel.name() + " " + why);
  }
}
