package dev.heddle.cli.cuda.model;

import static dev.heddle.cli.cuda.model.CudaException.require;

import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A queue of work. While it is captured, the work goes to a graph instead. */
public final class Stream {
  public static final int NON_BLOCKING = 1;

  private final Context context;
  private final int flags;
  private final int priority;
  private final Map<Integer, MemorySegment> hints = new HashMap<>();
  private CompletableFuture<?> last = Schedule.DONE;
  private @Nullable Graph capture;

  /** The numbers of the captured work that the stream's next work follows. */
  private final BitSet followed = new BitSet();

  public Stream(Context context, int flags, int priority) {
    this.context = context;
    this.flags = flags;
    this.priority = priority;
  }

  public Context context() {
    return context;
  }

  public int flags() {
    return flags;
  }

  public int priority() {
    return priority;
  }

  /** Returns the attributes, which only tune a GPU, by their numbers. */
  public Map<Integer, MemorySegment> hints() {
    return hints;
  }

  public @Nullable Graph capture() {
    return capture;
  }

  /** Queues work for the device. */
  public void submit(Runnable action) {
    submit(new Work(action, false));
  }

  public void submit(Work work) {
    if (capture != null) {
      followed.set(capture.add(work));
    } else {
      last = context.schedule().queue(this, work);
    }
  }

  public void synchronize() {
    context.await(pending());
  }

  /** Returns whether all work is done, and then also shows its fault. */
  public boolean poll() {
    if (!pending().isDone()) {
      return false;
    }
    synchronize();
    return true;
  }

  public void record(Event event) {
    if (capture != null) {
      event.markInCapture(capture, followed);
    } else {
      event.mark(pending());
    }
  }

  /** Holds later work back until an event. Waiting for a captured one joins its capture. */
  public void waitFor(Event event) {
    Graph graph = event.capture();
    if (graph != null && graph.isBeingCaptured()) {
      if (capture == null) {
        join(graph);
      } else if (!capture.equals(graph)) {
        throw capture.spoil(Result.CAPTURE_MERGE);
      }
      followed.or(event.followed());
    } else if (capture == null) {
      last = context.schedule().add(this, Schedule.both(pending(), event.reached()));
    } else if (event.isRecordedOutsideCapture()) {
      throw capture.spoil(Result.CAPTURE_ISOLATION);
    }
  }

  public void beginCapture(CaptureMode mode, HostThread thread) {
    require(capture == null, Result.ILLEGAL_STATE, "the stream is being captured already");
    Graph graph = new Graph(this);
    graph.begin(mode, thread);
    join(graph);
  }

  public Graph endCapture() {
    Graph graph = capture;
    if (graph == null) {
      throw new CudaException(Result.ILLEGAL_STATE, "the stream is not being captured");
    }
    graph.endCapture(this);
    for (Stream stream : List.copyOf(context.schedule().capturing())) {
      if (graph.equals(stream.capture)) {
        stream.capture = null;
        context.schedule().capturing().remove(stream);
      }
    }
    graph.checkUnspoiled();
    graph.checkJoined(followed);
    return graph;
  }

  boolean isBlocking() {
    return (flags & NON_BLOCKING) == 0;
  }

  CompletableFuture<?> last() {
    return last;
  }

  private CompletableFuture<?> pending() {
    if (capture != null) {
      throw capture.spoil(Result.CAPTURE_UNSUPPORTED);
    }
    return context.schedule().before(this);
  }

  private void join(Graph graph) {
    require(
        !equals(context.schedule().legacyStream()),
        Result.CAPTURE_UNSUPPORTED,
        "the legacy stream cannot be captured");
    capture = graph;
    followed.clear();
    context.schedule().capturing().add(this);
  }
}
