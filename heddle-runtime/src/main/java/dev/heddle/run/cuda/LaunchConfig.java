package dev.heddle.run.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.heddle.run.Dim3;
import dev.heddle.run.Launch;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Lays out the {@code CUlaunchConfig} of a launch. */
final class LaunchConfig {
  // The members of CUlaunchConfig, by offset.
  private static final int GRID = 0;
  private static final int BLOCK = 12;
  private static final int SHARED_BYTES = 24;
  private static final int STREAM = 32;
  private static final int ATTRIBUTES = 40;
  private static final int ATTRIBUTE_COUNT = 48;
  private static final int CONFIG_BYTES = 56;

  // The members of CUlaunchAttribute.
  private static final int ATTRIBUTE_ID = 0;
  private static final int ATTRIBUTE_VALUE = 8;
  private static final int ATTRIBUTE_BYTES = 72;

  private static final int COOPERATIVE = 2;
  private static final int CLUSTER_DIMENSION = 4;

  private LaunchConfig() {}

  static MemorySegment allocate(Launch launch, Arena arena) {
    MemorySegment config = arena.allocate(CONFIG_BYTES, Long.BYTES);
    put(config, GRID, launch.grid());
    put(config, BLOCK, launch.block());
    config.set(JAVA_INT, SHARED_BYTES, launch.sharedBytes());
    config.set(JAVA_LONG, STREAM, launch.stream());
    MemorySegment attributes = arena.allocate(2 * ATTRIBUTE_BYTES, Long.BYTES);
    int count = 0;
    if (launch.cluster().isPresent()) {
      put(value(attributes, count++, CLUSTER_DIMENSION), 0, launch.cluster().get());
    }
    if (launch.cooperative()) {
      value(attributes, count++, COOPERATIVE).set(JAVA_INT, 0, 1);
    }
    config.set(ADDRESS, ATTRIBUTES, attributes);
    config.set(JAVA_INT, ATTRIBUTE_COUNT, count);
    return config;
  }

  /** Gives an attribute its kind, and returns the place for its value. */
  private static MemorySegment value(MemorySegment attributes, long index, int id) {
    attributes.set(JAVA_INT, index * ATTRIBUTE_BYTES + ATTRIBUTE_ID, id);
    return attributes.asSlice(index * ATTRIBUTE_BYTES + ATTRIBUTE_VALUE);
  }

  private static void put(MemorySegment struct, long offset, Dim3 size) {
    MemorySegment.copy(new int[] {size.x(), size.y(), size.z()}, 0, struct, JAVA_INT, offset, 3);
  }
}
