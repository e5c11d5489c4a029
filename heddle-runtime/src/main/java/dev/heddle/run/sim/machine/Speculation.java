package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Journal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs clusters on several host threads, with the result that running them in order would have.
 *
 * <p>The threads take chunks of clusters from a batch. Global memory stays as it is meanwhile, and
 * each chunk writes a {@link Journal} instead. The journals are then committed in order. The first
 * chunk that faulted, read what an earlier one wrote, or {@link Worker#needsOrder needed order} is
 * dropped with all after it, and the speculation ends there.
 */
final class Speculation {
  /** A chunk is about this long, which makes up for what starting and committing it costs. */
  private static final long CHUNK_INSTRUCTIONS = 1 << 17;

  /** It is shorter if its journal would be larger than this. */
  private static final long JOURNAL_BYTES = 1 << 20;

  private static final int CHUNKS_PER_THREAD = 8;
  private static final int REPORT_MILLISECONDS = 50;

  /** What some clusters in a row have done. */
  private static final class Chunk {
    final Journal journal = new Journal();
    long executed;
    long time;
    long finishedBlocks;
  }

  private final Worker main;
  private final Grid grid;
  private final Routine kernel;
  private final Watchdog watchdog;
  private final int threads;
  private final long clusters;

  /** A batch's chunks, which the next batch uses again. */
  private final List<Chunk> batch = new ArrayList<>();

  @SuppressWarnings("ThreadLocalUsage") // the threads end with the speculation
  private final ThreadLocal<Worker> workers;

  private long journalBytesPerCluster = JOURNAL_BYTES;

  /** The first chunk of the batch that is of no use. */
  private final AtomicInteger firstLost = new AtomicInteger();

  Speculation(Worker main, Routine kernel, Watchdog watchdog) {
    this.main = main;
    this.kernel = kernel;
    this.watchdog = watchdog;
    grid = main.grid();
    workers = ThreadLocal.withInitial(() -> new Worker(main.grid()));
    threads = grid.options().hostThreads();
    clusters = grid.clusters().count();
  }

  /** Runs clusters from one on, after at least one has finished, and returns the first not done. */
  long runFrom(long first) {
    long next = first;
    try (ExecutorService pool =
        Executors.newFixedThreadPool(
            threads, Thread.ofPlatform().daemon().name("heddle-blocks").factory())) {
      try {
        for (boolean sound = true; sound && next < clusters; ) {
          long size = chunkSize(next);
          int chunks = runBatch(pool, next, size);
          journalBytesPerCluster = batch.getFirst().journal.bytes() / size + 1;
          for (int chunk = 0; sound && chunk < chunks; chunk++) {
            sound = chunk < firstLost.get() && commit(batch.get(chunk));
            next = sound ? Math.min(next + size, clusters) : next;
          }
        }
      } finally {
        firstLost.set(0);
      }
    }
    return next;
  }

  private long chunkSize(long done) {
    long each = Math.max(main.executed / done, 1);
    long wanted = Math.min(CHUNK_INSTRUCTIONS / each, JOURNAL_BYTES / journalBytesPerCluster);
    return Math.clamp(wanted, 1, Math.ceilDiv(clusters - done, threads));
  }

  /** Runs chunks of a size from a cluster on, and returns how many there are. */
  private int runBatch(ExecutorService pool, long first, long size) {
    int chunks =
        (int) Math.min((long) CHUNKS_PER_THREAD * threads, Math.ceilDiv(clusters - first, size));
    while (batch.size() < chunks) {
      batch.add(new Chunk());
    }
    firstLost.set(chunks);
    List<Future<?>> tasks = new ArrayList<>();
    for (int i = 0; i < chunks; i++) {
      int chunk = i;
      long from = first + chunk * size;
      tasks.add(pool.submit(() -> runChunk(chunk, from, Math.min(from + size, clusters))));
    }
    tasks.reversed().forEach(this::await);
    return chunks;
  }

  private void runChunk(int chunk, long from, long to) {
    Chunk done = batch.get(chunk);
    done.journal.clear();
    Worker worker = workers.get();
    worker.startChunk(done.journal);
    Scheduler scheduler =
        new Scheduler(
            worker,
            kernel,
            _ -> {
              if (chunk >= firstLost.get() || worker.executed > watchdog.instructionsLeft()) {
                worker.needsOrder();
              }
            });
    try {
      for (long cluster = from; cluster < to; ) {
        cluster = scheduler.runFrom(cluster);
      }
      done.executed = worker.executed;
      done.time = worker.time;
      done.finishedBlocks = worker.finishedBlocks;
    } catch (RuntimeException | OutOfMemoryError _) {
      // If this is a true fault, the chunk meets it again when it runs in order.
      firstLost.accumulateAndGet(chunk, Math::min);
    }
  }

  private void await(Future<?> task) {
    for (boolean done = false; !done; ) {
      try {
        task.get(REPORT_MILLISECONDS, TimeUnit.MILLISECONDS);
        done = true;
      } catch (TimeoutException _) {
        // It is time for a report.
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      } catch (ExecutionException e) {
        throw new IllegalStateException("a host thread of the simulator failed", e.getCause());
      }
      watchdog.report();
      if (watchdog.isLate()) {
        firstLost.set(0);
      }
    }
  }

  private boolean commit(Chunk chunk) {
    if (chunk.executed > watchdog.instructionsLeft() || !chunk.journal.commit()) {
      return false;
    }
    main.executed += chunk.executed;
    main.time += chunk.time;
    main.finishedBlocks += chunk.finishedBlocks;
    return true;
  }
}
