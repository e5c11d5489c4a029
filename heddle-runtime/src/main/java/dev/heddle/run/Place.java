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
  @Override
  public String toString() {
    String line = "PTX line " + ptxLine;
    String at = source.isPresent() ? source.get() + " (" + line + ")" : line;
    return "thread " + thread + " of block " + block + " at " + at;
  }
}
