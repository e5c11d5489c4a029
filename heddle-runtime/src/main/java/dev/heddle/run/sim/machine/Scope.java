package dev.heddle.run.sim.machine;

import java.util.Locale;

/** The threads that a strong operation can synchronise with, from narrowest to widest. */
public enum Scope {
  BLOCK,
  CLUSTER,
  DEVICE,
  SYSTEM;

  /** Returns whether this is at least as wide as another. */
  public boolean covers(Scope other) {
    return compareTo(other) >= 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
