package dev.heddle.cli.cuda.model;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/**
 * The order among a context's streams.
 *
 * <p>Work runs as soon as all that it must follow is done, which is usually within the call that
 * queues it. Only a host function runs on another thread, because it may wait for the program. That
 * thread then also runs what has been queued behind it.
 */
public final class Schedule {
  static final CompletableFuture<?> DONE = CompletableFuture.completedFuture(true);

  private static final Executor HOST_FUNCTIONS =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().stackSize(8 << 20).factory());

  private final Context context;
  private final Cuda cuda;
  private final Stream legacy;
  private final Map<HostThread, Stream> perThread = new HashMap<>();
  private final Set<Stream> capturing = new HashSet<>();
  private CompletableFuture<?> all = DONE;

  /** The work of every stream that takes turns with the legacy one. */
  private CompletableFuture<?> blocking = DONE;

  Schedule(Context context, Cuda cuda) {
    this.context = context;
    this.cuda = cuda;
    legacy = new Stream(context, 0, 0);
  }

  public Stream legacyStream() {
    return legacy;
  }

  /** Returns the calling thread's own default stream. */
  public Stream perThreadStream() {
    return perThread.computeIfAbsent(cuda.thread(), _ -> new Stream(context, 0, 0));
  }

  /** Waits for every stream. */
  public void synchronize() {
    refuseWhileCapturing(_ -> true, Result.CAPTURE_UNSUPPORTED);
    drain();
  }

  /** Refuses a call that a graph would not repeat, unless the modes of all captures allow it. */
  public void checkUnrestrained() {
    refuseWhileCapturing(
        stream -> requireNonNull(stream.capture()).restrains(cuda.thread()),
        Result.CAPTURE_UNSUPPORTED);
  }

  /** Waits for all queued work, which a capture's is not. */
  public void drain() {
    context.await(all);
  }

  /** Ends the capture of a stream that is destroyed. Its queued work still runs. */
  public void forget(Stream stream) {
    capturing.remove(stream);
  }

  CompletableFuture<?> all() {
    return all;
  }

  /** Returns the streams that add their work to a graph. */
  Set<Stream> capturing() {
    return capturing;
  }

  /** Returns all that a stream's next work must follow. */
  CompletableFuture<?> before(Stream stream) {
    if (stream.equals(legacy)) {
      refuseWhileCapturing(Stream::isBlocking, Result.CAPTURE_IMPLICIT);
      return blocking;
    }
    return stream.isBlocking() ? both(stream.last(), legacy.last()) : stream.last();
  }

  /** Queues work after all that is before it, and returns its end. */
  CompletableFuture<?> queue(Stream stream, Work work) {
    CompletableFuture<?> start = before(stream);
    return add(
        stream,
        work.onHost()
            ? start.thenCompose(_ -> startOnHost(work.action()))
            : start.thenRun(() -> context.perform(work.action())));
  }

  /** Takes note of a stream's new end. */
  CompletableFuture<?> add(Stream stream, CompletableFuture<?> end) {
    all = both(all, end);
    blocking = stream.isBlocking() ? both(blocking, end) : blocking;
    return end;
  }

  static CompletableFuture<?> both(CompletableFuture<?> a, CompletableFuture<?> b) {
    return a.isDone() ? b : b.isDone() ? a : CompletableFuture.allOf(a, b);
  }

  private CompletableFuture<Boolean> startOnHost(Runnable function) {
    CompletableFuture<Boolean> end = new CompletableFuture<>();
    cuda.simulation().showOutput();
    cuda.exit().announce();
    HOST_FUNCTIONS.execute(() -> {
      cuda.thread().runsHostFunctions = true;
      function.run();
      cuda.finish(end);
    });
    return end;
  }

  private void refuseWhileCapturing(Predicate<Stream> concerned, Result result) {
    for (Stream stream : capturing) {
      if (concerned.test(stream)) {
        throw requireNonNull(stream.capture()).spoil(result);
      }
    }
  }
}
