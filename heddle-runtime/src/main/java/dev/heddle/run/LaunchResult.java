package dev.heddle.run;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * How a launch went.
 *
 * @param elapsed the kernel's own time: between two events on a GPU, by the clock on the simulator
 * @param fault what stopped the kernel, if anything did
 * @param races one race for each cause, where the simulator was asked to check
 * @param statistics the counts, where the simulator was asked for them
 */
public record LaunchResult(
    Duration elapsed, Optional<Fault> fault, List<Race> races, Optional<Statistics> statistics) {

  /** Copies the list. */
  public LaunchResult {
    races = List.copyOf(races);
  }

  /** Returns whether the kernel ran to its end with no race found. */
  public boolean succeeded() {
    return fault.isEmpty() && races.isEmpty();
  }
}
