package dev.heddle.cli.cuda.model;

import java.util.HashMap;
import java.util.Map;

/** A memory pool. Each allocation is its own, so a pool only keeps settings and counts. */
public final class Pool {
  /** The attributes that have been set, by their numbers. */
  public final Map<Integer, Long> hints = new HashMap<>();

  public long usedBytes;
  public long mostUsedBytes;

  void count(long change) {
    usedBytes += change;
    mostUsedBytes = Math.max(mostUsedBytes, usedBytes);
  }
}
