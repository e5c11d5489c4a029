package dev.heddle.run;

import java.util.Locale;

/** A size that CUDA fixes for all of a device's kernels, until {@link Device#setLimit} sets it. */
public enum Limit {
  /**
   * Each thread's stack for recursion and {@code alloca}: 1 KiB at first, and at most 512 KiB. A
   * stack whose size is known before the launch needs no room here.
   */
  STACK(1 << 10, 512 << 10),
  /** The heap of device {@code malloc}: 8 MiB at first. */
  HEAP(8 << 20, 1L << 40);

  private final long defaultBytes;
  private final long maxBytes;

  Limit(long defaultBytes, long maxBytes) {
    this.defaultBytes = defaultBytes;
    this.maxBytes = maxBytes;
  }

  /** Returns CUDA's default. */
  public long defaultBytes() {
    return defaultBytes;
  }

  /** Returns the most that can be asked for. */
  public long maxBytes() {
    return maxBytes;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
