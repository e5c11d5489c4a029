package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Function;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.run.Dim3;
import dev.heddle.run.Launch;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A {@code CUlaunchConfig} or a {@code cudaLaunchConfig_t}. They differ only in the width of the
 * shared memory's size.
 */
record LaunchConfig(Pointer config, boolean runtime) {
  private static final int BLOCK = 12;
  private static final int SHARED_BYTES = 24;
  private static final int STREAM = 32;
  private static final int ATTRIBUTES = 40;
  private static final int ATTRIBUTE_COUNT = 48;
  private static final int ATTRIBUTE_BYTES = 72;
  private static final int ATTRIBUTE_VALUE = 8;

  // The values of CUlaunchAttributeID that change what a launch does. The others tune a GPU.
  private static final int COOPERATIVE = 2;
  private static final int CLUSTER = 4;
  private static final int PROGRAMMATIC_EVENT = 7;
  private static final int COMPLETION_EVENT = 12;
  private static final int UPDATABLE_NODE = 13;

  /** Returns an ordinary launch, or refuses sizes that no GPU takes. */
  static Launch shape(Dim3 grid, Dim3 block, long sharedBytes) {
    require(sharedBytes >= 0 && sharedBytes <= Integer.MAX_VALUE, "no GPU has such shared memory");
    try {
      return Launch.of(grid, block).withSharedBytes((int) sharedBytes);
    } catch (IllegalArgumentException e) {
      throw new CudaException(Result.INVALID_CONFIGURATION, String.valueOf(e.getMessage()));
    }
  }

  Launch launch() {
    if (attribute(UPDATABLE_NODE).filter(value -> value.intAt(0) != 0).isPresent()) {
      throw CudaException.lacking("graph nodes that the device updates");
    }
    Launch launch =
        shape(config.dim3At(0), block(), sharedBytes())
            .withCooperative(attribute(COOPERATIVE).filter(on -> on.intAt(0) != 0).isPresent());
    return cluster().map(size -> Function.inClusters(launch, size)).orElse(launch);
  }

  Dim3 block() {
    return config.dim3At(BLOCK);
  }

  long sharedBytes() {
    return runtime ? config.longAt(SHARED_BYTES) : config.intAt(SHARED_BYTES);
  }

  Optional<Dim3> cluster() {
    return attribute(CLUSTER).map(value -> value.dim3At(0));
  }

  long stream() {
    return config.longAt(STREAM);
  }

  /** Returns the handles of events that fire at some time up to the kernel's end. */
  long[] events() {
    return IntStream.of(PROGRAMMATIC_EVENT, COMPLETION_EVENT)
        .mapToLong(id -> attribute(id).map(value -> value.longAt(0)).orElse(0L))
        .filter(handle -> handle != 0)
        .toArray();
  }

  private Optional<Pointer> attribute(int id) {
    for (long i = config.intAt(ATTRIBUTE_COUNT) - 1L; i >= 0; i--) {
      Pointer attribute = config.pointerAt(ATTRIBUTES).plus(i * ATTRIBUTE_BYTES);
      if (attribute.intAt(0) == id) {
        return Optional.of(attribute.plus(ATTRIBUTE_VALUE));
      }
    }
    return Optional.empty();
  }
}
