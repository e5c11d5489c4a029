package dev.heddle.cli.run;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.UsageException;
import dev.heddle.run.Dim3;
import dev.heddle.run.Launch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options that give the shape of a launch. */
final class Shape {
  private @Nullable Dim3 grid;
  private @Nullable Dim3 block;
  private @Nullable Dim3 cluster;
  private @Nullable Integer sharedBytes;

  /** Takes the option at the cursor if it is one of these, and returns whether it was. */
  boolean accept(Arguments option) {
    switch (option.name()) {
      case "grid" -> grid = size(option);
      case "block" -> block = size(option);
      case "cluster" -> cluster = size(option);
      case "shared" -> sharedBytes = option.intValue(0, Integer.MAX_VALUE);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The launch that these options describe by themselves. */
  Launch launch() {
    if (grid == null || block == null) {
      throw new UsageException("give the launch's shape with --grid X[,Y,Z] and --block X[,Y,Z]");
    }
    return applyTo(Launch.of(grid, block));
  }

  /** A launch with what these options change. */
  Launch applyTo(Launch base) {
    return new Launch(
        grid == null ? base.grid() : grid,
        block == null ? base.block() : block,
        cluster == null ? base.cluster() : Optional.of(cluster),
        sharedBytes == null ? base.sharedBytes() : sharedBytes,
        base.stream(),
        base.cooperative());
  }

  /** The options that describe a launch. */
  static List<String> words(Launch launch) {
    var words =
        new ArrayList<>(List.of("--grid", text(launch.grid()), "--block", text(launch.block())));
    launch.cluster().ifPresent(size -> words.addAll(List.of("--cluster", text(size))));
    words.addAll(List.of("--shared", String.valueOf(launch.sharedBytes())));
    return words;
  }

  private static String text(Dim3 size) {
    return size.x() + "," + size.y() + "," + size.z();
  }

  private static Dim3 size(Arguments option) {
    String[] parts = option.value().split(",", 3);
    int[] sizes = {1, 1, 1};
    try {
      for (int i = 0; i < parts.length; i++) {
        sizes[i] = Integer.parseInt(parts[i]);
      }
    } catch (NumberFormatException _) {
      throw option.badValue("one to three whole numbers, such as 128 or 16,16");
    }
    return new Dim3(sizes[0], sizes[1], sizes[2]);
  }
}
