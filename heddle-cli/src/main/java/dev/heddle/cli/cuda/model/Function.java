package dev.heddle.cli.cuda.model;

import static dev.heddle.cli.cuda.model.CudaException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.heddle.run.Dim3;
import dev.heddle.run.Kernel;
import dev.heddle.run.KernelNeeds;
import dev.heddle.run.Launch;
import dev.heddle.run.Parameter;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A loaded kernel: its attributes, the rules for its launches, and its occupancy. */
public final class Function {
  /** The values of {@code CUfunction_attribute} and {@code cudaFuncAttribute}, in their order. */
  public enum Attribute {
    MAX_THREADS,
    SHARED_BYTES,
    CONSTANT_BYTES,
    LOCAL_BYTES,
    REGISTERS,
    PTX_VERSION,
    BINARY_VERSION,
    CACHES_LOADS,
    MAX_DYNAMIC_SHARED_BYTES,
    CARVEOUT,
    NEEDS_CLUSTER,
    CLUSTER_X,
    CLUSTER_Y,
    CLUSTER_Z,
    LARGE_CLUSTERS,
    CLUSTER_POLICY
  }

  /** PTX does not say how many a kernel needs. With this many, they never limit a launch. */
  private static final int NOMINAL_REGISTERS = 32;

  private static final int PORTABLE_CLUSTER_BLOCKS = 8;
  private static final Dim3 NO_CLUSTER = new Dim3(0, 0, 0);

  private final LoadedCode code;
  private final Kernel kernel;
  private final KernelNeeds needs;
  private final GpuModel gpu;
  private final Map<Attribute, Integer> changed = new EnumMap<>(Attribute.class);

  Function(LoadedCode code, Kernel kernel, GpuModel gpu) {
    this.code = code;
    this.kernel = kernel;
    this.gpu = gpu;
    needs = kernel.needs();
  }

  public LoadedCode code() {
    return code;
  }

  public Kernel kernel() {
    return kernel;
  }

  public List<Integer> parameterOffsets() {
    return needs.parameterOffsets();
  }

  public int get(Attribute attribute) {
    Integer value = changed.get(attribute);
    if (value != null) {
      return value;
    }
    return switch (attribute) {
      case MAX_THREADS ->
          Math.min(needs.maxThreads().orElse(Integer.MAX_VALUE), GpuModel.MAX_BLOCK_THREADS);
      case SHARED_BYTES -> (int) needs.sharedBytes();
      case CONSTANT_BYTES -> (int) needs.constantBytes();
      case REGISTERS -> NOMINAL_REGISTERS;
      case PTX_VERSION -> needs.architecture();
      case BINARY_VERSION -> gpu.architecture;
      case MAX_DYNAMIC_SHARED_BYTES ->
          (int) Math.max(GpuModel.DEFAULT_SHARED_BYTES - needs.sharedBytes(), 0);
      case CARVEOUT -> -1;
      case NEEDS_CLUSTER -> needs.needsCluster() ? 1 : 0;
      case CLUSTER_X -> needs.cluster().orElse(NO_CLUSTER).x();
      case CLUSTER_Y -> needs.cluster().orElse(NO_CLUSTER).y();
      case CLUSTER_Z -> needs.cluster().orElse(NO_CLUSTER).z();
      case LOCAL_BYTES, CACHES_LOADS, LARGE_CLUSTERS, CLUSTER_POLICY -> 0;
    };
  }

  public void set(Attribute attribute, int value) {
    boolean allowed =
        switch (attribute) {
          case MAX_DYNAMIC_SHARED_BYTES ->
              value >= 0 && value + needs.sharedBytes() <= gpu.maxBlockSharedBytes();
          case CARVEOUT -> value >= -1 && value <= 100;
          case CLUSTER_X, CLUSTER_Y, CLUSTER_Z -> value >= 0 && needs.cluster().isEmpty();
          case LARGE_CLUSTERS, CLUSTER_POLICY -> value >= 0;
          default -> false;
        };
    require(allowed, attribute + " cannot be set to " + value + " on " + gpu);
    changed.put(attribute, value);
  }

  /** Returns how many such blocks one multiprocessor holds at once. */
  public int residentBlocks(int threads, long dynamicBytes) {
    require(threads > 0, "a block needs threads");
    return threads > get(Attribute.MAX_THREADS) || !allowsShared(dynamicBytes)
        ? 0
        : gpu.residentBlocks(threads, needs.sharedBytes() + dynamicBytes);
  }

  /** Returns how many such blocks the whole GPU holds at once. */
  public long residentBlocks(Dim3 block, long dynamicBytes) {
    int threads = Math.clamp(block.count(), 0, Integer.MAX_VALUE);
    return (long) gpu.multiprocessors * residentBlocks(threads, dynamicBytes);
  }

  public int maxClusterBlocks() {
    int most = PORTABLE_CLUSTER_BLOCKS * (get(Attribute.LARGE_CLUSTERS) == 0 ? 1 : 2);
    return gpu.hasClusters() ? Math.min(most, needs.maxClusterBlocks().orElse(most)) : 1;
  }

  /** Returns the size of cluster that the PTX or the program has fixed for this kernel. */
  public Optional<Dim3> ownCluster() {
    Dim3 own =
        new Dim3(get(Attribute.CLUSTER_X), get(Attribute.CLUSTER_Y), get(Attribute.CLUSTER_Z));
    return Optional.of(own).filter(size -> size.count() > 0);
  }

  /** Returns the size of a launch's clusters, having checked it, if it has any. */
  public Optional<Dim3> clusterOf(Optional<Dim3> given) {
    Optional<Dim3> required = ownCluster();
    Optional<Dim3> cluster = given.or(() -> required);
    Result wrong = Result.INVALID_CLUSTER_SIZE;
    require(cluster.isPresent() || !needs.needsCluster(), wrong, "the kernel needs a cluster size");
    require(
        required.isEmpty() || required.equals(cluster),
        wrong,
        "the kernel has another cluster size");
    require(
        cluster.map(Dim3::count).orElse(1L) <= maxClusterBlocks(),
        wrong,
        "the cluster is too large");
    return cluster;
  }

  /** Returns a launch with clusters, or refuses it if they do not fill its grid. */
  public static Launch inClusters(Launch launch, Dim3 cluster) {
    try {
      return launch.withCluster(cluster);
    } catch (IllegalArgumentException e) {
      throw new CudaException(Result.INVALID_CLUSTER_SIZE, String.valueOf(e.getMessage()));
    }
  }

  /**
   * Queues a launch, or refuses it as a GPU would.
   *
   * @param values where each argument is now
   */
  public void launch(Launch given, Stream stream, List<Pointer> values) {
    require(
        stream.context().equals(code.context()),
        Result.INVALID_HANDLE,
        "the kernel and the stream belong to different contexts");
    Launch launch = checked(given);
    Object[] arguments = new Object[values.size()];
    Arrays.setAll(arguments, i -> read(kernel.parameters().get(i), values.get(i)));
    Context context = code.context();
    stream.submit(() -> {
      context.systemCalls().addAll(needs.systemCalls());
      context.run(code.name(), kernel, launch, arguments);
    });
  }

  private Launch checked(Launch launch) {
    require(
        launch.block().count() <= get(Attribute.MAX_THREADS)
            && needs.block().orElse(launch.block()).equals(launch.block()),
        "the kernel's bounds forbid such a block");
    require(
        allowsShared(launch.sharedBytes()), "the kernel has not asked for so much shared memory");
    require(
        !launch.cooperative()
            || launch.grid().count() <= residentBlocks(launch.block(), launch.sharedBytes()),
        Result.COOPERATIVE_LAUNCH_TOO_LARGE,
        "the GPU cannot hold all blocks at once");
    Optional<Dim3> cluster = clusterOf(launch.cluster());
    return cluster.isEmpty() || needs.gridCountsClusters()
        ? launch
        : inClusters(launch, cluster.get());
  }

  private boolean allowsShared(long dynamicBytes) {
    return dynamicBytes >= 0 && dynamicBytes <= get(Attribute.MAX_DYNAMIC_SHARED_BYTES);
  }

  /** Copies an argument, as the kind of value that the launch API takes for its parameter. */
  private static Object read(Parameter parameter, Pointer value) {
    MemorySegment bytes = value.bytes(parameter.bytes());
    boolean isFloat = parameter.type().startsWith("f");
    return switch (parameter.array() ? 0 : parameter.bytes()) {
      case Byte.BYTES -> bytes.get(JAVA_BYTE, 0);
      case Short.BYTES -> bytes.get(JAVA_SHORT_UNALIGNED, 0);
      case Integer.BYTES ->
          isFloat ? (Object) Float.intBitsToFloat(value.intAt(0)) : value.intAt(0);
      case Long.BYTES ->
          isFloat ? (Object) Double.longBitsToDouble(value.longAt(0)) : value.longAt(0);
      default -> bytes.toArray(JAVA_BYTE);
    };
  }
}
