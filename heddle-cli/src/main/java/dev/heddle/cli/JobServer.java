package dev.heddle.cli;

import dev.heddle.Heddle;
import dev.heddle.cli.common.Failure;
import dev.heddle.cli.common.HeapKeeper;
import dev.heddle.cli.common.OutputFile;
import dev.heddle.cli.common.UsageException;
import java.nio.file.Path;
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
  private final FileClaims claims = new FileClaims();
  private final Job defaults;
  private final @Nullable ExecutorService pool;
  private final Semaphore room;
  private CompletableFuture<?> answered = CompletableFuture.completedFuture(null);

  JobServer(Job defaults, int threads) {
    this.defaults = defaults;
    this.pool = threads > 1 ? Executors.newFixedThreadPool(threads) : null;
    this.room = new Semaphore(threads * WAITING_JOBS_PER_THREAD);
  }

  /** Keeps every job from a file that the batch itself uses. */
  void reserve(Path file, String role) {
    claims.reserve(file, role);
  }

  /**
   * Reads a command line, and protects its files from other jobs until it is answered. A failure to
   * get its words is that job's failure.
   */
  Task accept(Supplier<List<String>> words, Answer answer) {
    var task = new Task(answer);
    task.prepare(words);
    return task;
  }

  /** Starts a job. Call it for each, in the order in which they were accepted. */
  void start(Task task) {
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

  /** A job on its way from the request to the answer. */
  final class Task {
    private final Answer answer;
    private final Job job = defaults.derive();
    private final StringBuilder log = new StringBuilder();

    /** Null if there is nothing to compile. */
    private FileClaims.@Nullable Claim claim;

    private OutputFile.@Nullable Contents result;
    private @Nullable Failure failure;

    private Task(Answer answer) {
      this.answer = answer;
    }

    private void prepare(Supplier<List<String>> words) {
      try {
        List<String> line = words.get();
        job.acceptAll(line);
        if (!line.isEmpty()) {
          job.checkForBatch();
          claim = claims.claim(line, job.inputFiles(), job.outputFile());
        }
      } catch (RuntimeException | Error e) {
        failure = Failure.of(e);
      }
    }

    private void compile() {
      try {
        if (claim != null) {
          result = job.compileInBatch(heddle, log::append);
        }
      } catch (RuntimeException | Error e) {
        failure = Failure.of(e);
      }
    }

    private void finish() {
      try {
        if (claim != null && result != null) {
          claim.check();
          job.save(result);
        }
      } catch (RuntimeException | Error e) {
        failure = Failure.of(e);
      }
      if (claim != null) {
        claim.release();
      }
      answer.give(log.toString(), failure);
      result = null;
      heap.jobFinished();
    }
  }
}
