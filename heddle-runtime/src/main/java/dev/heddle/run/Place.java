package dev.heddle.run;

import java.util.Optional;

/**
 * A thread at an instruction.
 *
 * @param block the block's index in the grid
 * @param thread the thread's index in its block
 * @param ptxLine the instruction's line in the PTX, from 1
 * @param source {@code file:line} in the source program, where the PTX has line information
 */
public record Place(Dim3 block, Dim3 thread, int ptxLine, Optional<String> source) {
  /** Returns the source line, or the PTX line where that is not known. */
  public String line() {
    return source.orElseGet(() -> "PTX line " + ptxLine);
  }

  @Override
  public String toString() {
    String at = source.isPresent() ? line() + " (PTX line " + ptxLine + ")" : line();
    return "thread " + thread + " of block " + block + " at " + at;
  }
}
