package dev.heddle.builder;

import dev.heddle.target.Ordering;

/** What an atomic operation promises about the accesses around it, as in C++. */
public enum MemoryOrder {
  /** Only the operation itself is atomic. */
  RELAXED(Ordering.MONOTONIC),
  /** Later accesses stay after it. A store cannot acquire. */
  ACQUIRE(Ordering.ACQUIRE),
  /** Earlier accesses stay before it. A load cannot release. */
  RELEASE(Ordering.RELEASE),
  /** Both acquires and releases. */
  ACQ_REL(Ordering.ACQ_REL),
  /** Also takes part in one total order of all such operations. */
  SEQ_CST(Ordering.SEQ_CST);

  final Ordering ir;

  MemoryOrder(Ordering ir) {
    this.ir = ir;
  }

  /** What is left for an operation that turns out only to read. */
  MemoryOrder withoutRelease() {
    return this == RELEASE ? RELAXED : this == ACQ_REL ? ACQUIRE : this;
  }
}
