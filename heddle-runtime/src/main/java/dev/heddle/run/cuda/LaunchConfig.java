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

  private static final int CLUSTER_DIMENSION = 4;

  private LaunchConfig() {}

  static MemorySegment allocate(Launch launch, Arena arena) {
    MemorySegment config = arena.allocate(CONFIG_BYTES, Long.BYTES);
    put(config, GRID, launch.grid());
    put(config, BLOCK, launch.block());
    config.set(JAVA_INT, SHARED_BYTES, launch.sharedBytes());
    config.set(JAVA_LONG, STREAM, launch.stream());
    if (launch.cluster().isPresent()) {
      MemorySegment attribute = arena.allocate(ATTRIBUTE_BYTES, Long.BYTES);
      attribute.set(JAVA_INT, ATTRIBUTE_ID, CLUSTER_DIMENSION);
      put(attribute, ATTRIBUTE_VALUE, launch.cluster().get());
      config.set(ADDRESS, ATTRIBUTES, attribute);
      config.set(JAVA_INT, ATTRIBUTE_COUNT, 1);
    }
    return config;
  }

  private static void put(MemorySegment struct, long offset, Dim3 size) {
    MemorySegment.copy(new int[] {size.x(), size.y(), size.z()}, 0, struct, JAVA_INT, offset, 3);
  }
}
