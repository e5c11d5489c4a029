package dev.heddle.cli.common;

/**
 * Keeps a server's heap from filling with what finished jobs left behind. The serial collector
 * would rather grow the heap to its limit, a quarter of the machine's memory, than clear that out.
 * Between jobs little is alive, so a full collection takes only milliseconds.
 */
public final class HeapKeeper {
  private static final long ALLOWANCE = 160L << 20;

  private long limit = used() + ALLOWANCE;

  /** Call it after each answer, from one thread at a time. */
  public void jobFinished() {
    if (used() > limit) {
      System.gc();
      limit = 2 * used() + ALLOWANCE;
    }
  }

  private static long used() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory();
  }
}
