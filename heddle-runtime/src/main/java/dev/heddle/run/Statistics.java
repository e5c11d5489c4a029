package dev.heddle.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a simulated launch executed, counted once for each thread.
 *
 * @param instructions how often each opcode ran, such as {@code add} or {@code ld}
 * @param accesses the memory accesses, by space, operation and width
 * @param timing what the warps issued, which only a device that runs machine code tells
 */
public record Statistics(
    Map<String, Long> instructions, List<Accesses> accesses, Optional<Timing> timing) {
  /**
   * The work of a launch's machine code.
   *
   * @param warpInstructions the instructions issued, each once however many lanes executed it
   * @param cycles the sum, over warps, of the time that each would take alone on a model of an A100
   */
  public record Timing(long warpInstructions, long cycles) {}

  /**
   * The memory accesses of one sort.
   *
   * @param space the state space that they reached, such as {@code global} or {@code shared}
   * @param operation {@code load}, {@code store} or {@code atomic}
   * @param bytes the width of each
   * @param count how many there were
   */
  public record Accesses(String space, String operation, int bytes, long count) {}

  /** Copies the collections. */
  public Statistics {
    instructions = Map.copyOf(instructions);
    accesses = List.copyOf(accesses);
  }

  /** Makes the statistics of a launch of PTX. */
  public Statistics(Map<String, Long> instructions, List<Accesses> accesses) {
    this(instructions, accesses, Optional.empty());
  }

  /** Returns how many instructions ran in all. */
  public long totalInstructions() {
    return instructions.values().stream().mapToLong(Long::longValue).sum();
  }
}
