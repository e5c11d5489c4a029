package dev.heddle.run;

import java.util.List;
import java.util.Map;

/**
 * What a simulated launch executed, counted once for each thread.
 *
 * @param instructions how often each opcode ran, such as {@code add} or {@code ld}
 * @param accesses the memory accesses, by space, operation and width
 */
public record Statistics(Map<String, Long> instructions, List<Accesses> accesses) {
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

  /** Returns how many instructions ran in all. */
  public long totalInstructions() {
    return instructions.values().stream().mapToLong(Long::longValue).sum();
  }
}
