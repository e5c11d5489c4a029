package dev.heddle.run.sim.isa;

import java.util.OptionalLong;

/** What compiling a {@link StraightRun} needs to know of its function's slots. */
public interface SlotUses {
  /** Returns whether anything but the statements from one up to another may use a slot. */
  boolean isNamedOutside(int slot, int start, int end);

  /** Returns a slot's value, if it is the same in every lane and launch. */
  OptionalLong constantAt(int slot);
}
