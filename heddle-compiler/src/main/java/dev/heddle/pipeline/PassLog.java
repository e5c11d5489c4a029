package dev.heddle.pipeline;

import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.util.Interruption;

/** Is told as each pass ends. The time since the one before counts as that pass's. */
public interface PassLog {
  /** The log of a compilation that nobody watches. */
  PassLog SILENT = new PassLog() {};

  default void ran(Pass pass, Function function) {
    Interruption.check();
  }

  default void ran(Pass pass, IrModule module) {
    Interruption.check();
  }

  /** Gives the time to a pass that has not ended. */
  default void spent(Pass pass) {}
}
