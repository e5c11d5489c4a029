package dev.heddle.run.sim.machine;

import java.util.Locale;

/** The memory model's orderings. Volatile and MMIO accesses are relaxed ones at system scope. */
public enum Ordering {
  WEAK,
  VOLATILE,
  RELAXED,
  ACQUIRE,
  RELEASE,
  ACQ_REL,
  SC;

  public boolean isStrong() {
    return this != WEAK;
  }

  public boolean acquires() {
    return this == ACQUIRE || this == ACQ_REL || this == SC;
  }

  public boolean releases() {
    return this == RELEASE || this == ACQ_REL || this == SC;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
