package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.ModuleImage;
import dev.heddle.run.sim.ptx.PtxFunction;

/** A module's functions in one instruction set. It outlives launches, and keeps nothing of them. */
public interface Code {
  /** An instruction set: what makes a loaded module's code. */
  interface Loader {
    /** Returns the code of a module, whose text is given too. */
    Code load(ModuleImage image, String ptx);
  }

  /** Prepares a launch of a kernel, and returns the routine that its warps start in. */
  Routine start(Grid grid, PtxFunction kernel);
}
