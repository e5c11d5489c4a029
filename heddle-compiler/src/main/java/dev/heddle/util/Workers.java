package dev.heddle.util;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Spreads independent jobs over threads, with the outcome of running them in order. */
public final class Workers implements AutoCloseable {
  private final int threads;
  private @Nullable ExecutorService pool;

  /** The calling thread counts as one, and the others start when they are first needed. */
  public Workers(int threads) {
    this.threads = threads;
  }

  /**
   * Runs the job on every item. If several fail, the failure of the earliest item is thrown. An
   * interrupt of the calling thread reaches the others.
   */
  public <T> void forEach(List<T> items, Consumer<T> job) {
    if (threads == 1 || items.size() < 2) {
      for (T item : items) {
        Interruption.check();
        job.accept(item);
      }
    } else {
      inParallel(items, job);
    }
  }

  private <T> void inParallel(List<T> items, Consumer<T> job) {
    if (pool == null) {
      pool = Executors.newFixedThreadPool(threads - 1, Thread.ofPlatform().daemon().factory());
    }
    @Nullable Throwable[] failures = new Throwable[items.size()];
    AtomicInteger next = new AtomicInteger();
    Runnable worker =
        () -> {
          for (int i = next.getAndIncrement(); i < failures.length; i = next.getAndIncrement()) {
            try {
              Interruption.check();
              job.accept(items.get(i));
            } catch (RuntimeException | Error failure) {
              failures[i] = failure;
              next.set(failures.length);
            }
          }
        };
    runTogether(worker, Math.min(threads, items.size()) - 1, pool);
    for (Throwable failure : failures) {
      if (failure instanceof RuntimeException exception) {
        throw exception;
      } else if (failure instanceof Error error) {
        throw error;
      }
    }
  }

  private static void runTogether(Runnable worker, int others, ExecutorService pool) {
    CountDownLatch finished = new CountDownLatch(others);
    for (int i = 0; i < others; i++) {
      pool.execute(() -> {
        worker.run();
        finished.countDown();
      });
    }
    worker.run();
    try {
      finished.await();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      // On an interrupted thread, this interrupts the others and waits for them.
      pool.close();
      Interruption.check();
    }
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.shutdown();
    }
  }
}
