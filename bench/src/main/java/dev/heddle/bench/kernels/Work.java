package dev.heddle.bench.kernels;

import dev.heddle.run.LaunchResult;
import dev.heddle.run.Statistics;
import java.time.Duration;
import java.util.List;

/** What a launch cost. Only the simulator counts; on a GPU the counts are 0. */
record Work(long instructions, long accesses, Duration time) {
  static Work of(LaunchResult result) {
    long instructions = result.statistics().map(Statistics::totalInstructions).orElse(0L);
    List<Statistics.Accesses> accesses =
        result.statistics().map(Statistics::accesses).orElse(List.of());
    return new Work(
        instructions,
        accesses.stream().mapToLong(Statistics.Accesses::count).sum(),
        result.elapsed());
  }
}
