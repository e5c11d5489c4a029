package dev.heddle.cli.cuda.model;

import java.util.BitSet;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A point in a stream, and the time at which its work got there. */
public final class Event {
  public static final int UNTIMED = 2;

  private static final double NANOS_PER_MILLI = 1e6;

  private final Context context;
  private final int flags;
  private @Nullable CompletableFuture<Long> nanos;
  private @Nullable Graph capture;
  private final BitSet followed = new BitSet();

  public Event(Context context, int flags) {
    this.context = context;
    this.flags = flags;
  }

  public Context context() {
    return context;
  }

  public void synchronize() {
    context.await(reached());
  }

  /** Returns whether the event has been reached, and then also shows an earlier fault. */
  public boolean poll() {
    if (!reached().isDone()) {
      return false;
    }
    synchronize();
    return true;
  }

  /** Returns the time from an earlier event, or nothing if either is still to come. */
  public Optional<Float> millisSince(Event start) {
    CompletableFuture<Long> from = start.time();
    CompletableFuture<Long> to = time();
    return from.isDone() && to.isDone()
        ? Optional.of((float) ((to.join() - from.join()) / NANOS_PER_MILLI))
        : Optional.empty();
  }

  void mark(CompletableFuture<?> work) {
    nanos = work.thenApply(_ -> System.nanoTime());
    capture = null;
  }

  void markInCapture(Graph graph, BitSet work) {
    nanos = null;
    capture = graph;
    followed.clear();
    followed.or(work);
  }

  /** Returns the numbers of the captured work that comes before the event. */
  BitSet followed() {
    return followed;
  }

  boolean isRecordedOutsideCapture() {
    return nanos != null;
  }

  @Nullable Graph capture() {
    return capture;
  }

  /** An event that has never been recorded counts as reached. */
  CompletableFuture<?> reached() {
    if (capture != null && capture.isBeingCaptured()) {
      throw capture.spoil(Result.CAPTURED_EVENT);
    }
    return nanos == null ? Schedule.DONE : nanos;
  }

  private CompletableFuture<Long> time() {
    if (nanos == null || (flags & UNTIMED) != 0) {
      throw new CudaException(Result.INVALID_HANDLE, "the event has recorded no time");
    }
    return nanos;
  }
}
