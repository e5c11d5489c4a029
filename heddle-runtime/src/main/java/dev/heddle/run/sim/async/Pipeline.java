package dev.heddle.run.sim.async;

import java.util.ArrayDeque;

/**
 * The products, copies and commits that a block has issued for tensor memory. They run in order.
 */
public final class Pipeline {
  private final ArrayDeque<Runnable> waiting = new ArrayDeque<>();
  private long issued;

  Pipeline() {}

  public void issue(Runnable work) {
    waiting.add(work);
    issued++;
  }

  /** Returns what completes all the work that has been issued so far. */
  public Runnable completion() {
    long last = issued;
    return () -> {
      while (issued - waiting.size() < last) {
        waiting.removeFirst().run();
      }
    };
  }
}
