package dev.heddle;

import java.time.Duration;

/** Watches the passes of one compilation, on the thread that called {@link Heddle#compile}. */
public interface PassListener {
  /** Returns whether {@link #irAfter} should be called for this pass. */
  default boolean wantsIrAfter(String pass) {
    return false;
  }

  /** Receives the module as LLVM assembly, as the pass left it. */
  default void irAfter(String pass, String ir) {}

  /** Receives the time of one run of a pass, or of a part of one. A pass may run many times. */
  default void passFinished(String pass, Duration time) {}
}
