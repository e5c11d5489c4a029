package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.machine.Grid;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What a kernel's instructions need of the module that it is loaded in. */
public interface Environment {
  /** Where bank 0 holds each thread's first stack pointer. */
  int STACK_POINTER = 0x28;

  /** Returns bytes of a constant bank. As on a GPU, they are zeros beyond its end. */
  long constant(int bank, long offset, int bytes);

  /** Returns the address of a label, a function or a variable. */
  OptionalLong addressOf(String symbol);

  /** Returns the name of the driver's function at an address, if one is there. */
  @Nullable String systemCall(long address);

  /** Returns the size of each thread's stack in a launch. */
  long stackBytes(Grid grid);

  /** Returns the size of each block's shared memory in a launch. */
  long sharedBytes(Grid grid);
}
