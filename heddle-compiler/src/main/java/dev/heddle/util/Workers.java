package dev.heddle.util;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Spreads independent jobs over threads, with the outcome of running them in order. */
public final class Workers implements AutoCloseable {
  private final int threads;
  private @Nullable ForkJoinPool pool;

  /** The calling thread counts as one, and the others start when they are first needed. */
  public Workers(int threads) {
    this.threads = threads;
  }

  /** Runs the job on every item. If several fail, the failure of the earliest item is thrown. */
  public <T> void forEach(List<T> items, Consumer<T> job) {
    if (threads == 1 || items.size() < 2) {
      items.forEach(job);
    } else {
      inParallel(items, job);
    }
  }

  private <T> void inParallel(List<T> items, Consumer<T> job) {
    if (pool == null) {
      pool = new ForkJoinPool(threads - 1);
    }
    @Nullable Throwable[] failures = new Throwable[items.size()];
    AtomicInteger next = new AtomicInteger();
    Runnable worker =
        () -> {
          for (int i = next.getAndIncrement(); i < failures.length; i = next.getAndIncrement()) {
            try {
              job.accept(items.get(i));
            } catch (RuntimeException | Error failure) {
              failures[i] = failure;
              next.set(failures.length);
            }
          }
        };
    CompletableFuture<?>[] others = new CompletableFuture<?>[Math.min(threads, items.size()) - 1];
    for (int i = 0; i < others.length; i++) {
      others[i] = CompletableFuture.runAsync(worker, pool);
    }
    worker.run();
    CompletableFuture.allOf(others).join();
    for (Throwable failure : failures) {
      if (failure instanceof RuntimeException exception) {
        throw exception;
      } else if (failure instanceof Error error) {
        throw error;
      }
    }
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.shutdown();
    }
  }
}
