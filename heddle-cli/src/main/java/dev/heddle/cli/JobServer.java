package dev.heddle.cli;

import dev.heddle.Heddle;
import dev.heddle.Ptx;
import dev.heddle.cli.common.UsageException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a stream of jobs on several threads. Files are written and answers given in the order of
 * the requests, each as soon as its turn comes, so the number of threads changes only the speed.
 */
final class JobServer implements AutoCloseable {
  /** How far the threads may run ahead of one slow job, which bounds the memory that they hold. */
  private static final int WAITING_JOBS_PER_THREAD = 16;

  /** Receives the end of one job. */
  interface Answer {
    /** Gives the job's warnings and reports, and why it failed if it did. */
    void give(String log, @Nullable Failure failure);
  }

  private final Heddle heddle = new Heddle();
  private final HeapKeeper heap = new HeapKeeper();
  private final Job defaults;
  private final @Nullable ExecutorService pool;
  private final Semaphore room;
  private CompletableFuture<?> answered = CompletableFuture.completedFuture(null);

  JobServer(Job defaults, int threads) {
    this.defaults = defaults;
    this.pool = threads > 1 ? Executors.newFixedThreadPool(threads) : null;
    this.room = new Semaphore(threads * WAITING_JOBS_PER_THREAD);
  }

  /** Starts the job of a command line. A failure to get its words is that job's failure. */
  void submit(Supplier<List<String>> words, Answer answer) {
    var task = new Task(words, answer);
    if (pool == null) {
      task.compile();
      task.finish();
      return;
    }
    if (answered.isCompletedExceptionally()) {
      awaitAnswers();
    }
    room.acquireUninterruptibly();
    answered =
        CompletableFuture.runAsync(task::compile, pool)
            .runAfterBoth(answered, task::finish)
            .whenComplete((_, _) -> room.release());
  }

  /** Waits for every answer, and throws what giving one threw. */
  private void awaitAnswers() {
    try {
      answered.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof UsageException usage
          ? new UsageException(String.valueOf(usage.getMessage()))
          : e;
    }
  }

  @Override
  public void close() {
    if (pool != null) {
      try (pool) {
        awaitAnswers();
      }
    }
  }

  private final class Task {
    private final Supplier<List<String>> words;
    private final Answer answer;
    private final Job job = defaults.derive();
    private final StringBuilder log = new StringBuilder();
    private @Nullable Ptx ptx;
    private @Nullable Failure failure;

    Task(Supplier<List<String>> words, Answer answer) {
      this.words = words;
      this.answer = answer;
    }

    void compile() {
      try {
        List<String> line = words.get();
        job.acceptAll(line);
        if (!line.isEmpty()) {
          ptx = job.compileInBatch(heddle, log::append);
        }
      } catch (RuntimeException | Error e) {
        failure = Failure.of(e);
      }
    }

    void finish() {
      try {
        if (ptx != null) {
          job.save(ptx);
        }
      } catch (RuntimeException | Error e) {
        failure = Failure.of(e);
      }
      answer.give(log.toString(), failure);
      ptx = null;
      heap.jobFinished();
    }
  }
}
