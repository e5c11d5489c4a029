package dev.heddle.cli.cuda.model;

import static dev.heddle.cli.cuda.model.CudaException.require;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Work that was captured from streams. The order of capture respects every dependency. */
public final class Graph {
  /** A copy of a graph's work, ready to be launched. */
  public static final class Executable {
    private List<Work> work;

    public Executable(Graph graph) {
      work = graph.work();
    }

    /** Takes another graph's work, if it has as much, and returns whether it has. */
    public boolean update(Graph graph) {
      boolean fits = graph.work.size() == work.size();
      work = fits ? graph.work() : work;
      return fits;
    }

    public void launch(Stream stream) {
      work.forEach(stream::submit);
    }
  }

  private final List<Work> work = new ArrayList<>();
  private @Nullable Stream origin;
  private boolean spoiled;
  private CaptureMode mode = CaptureMode.RELAXED;
  private @Nullable HostThread beginner;

  Graph(@Nullable Stream origin) {
    this.origin = origin;
  }

  public List<Work> work() {
    return List.copyOf(work);
  }

  public Graph copy() {
    Graph copy = new Graph(null);
    copy.work.addAll(work);
    return copy;
  }

  public boolean isSpoiled() {
    return spoiled;
  }

  void begin(CaptureMode mode, HostThread thread) {
    this.mode = mode;
    beginner = thread;
  }

  /** Returns whether the capture forbids a thread the calls that a graph would not repeat. */
  boolean restrains(HostThread thread) {
    return thread.equals(beginner)
        ? mode != CaptureMode.RELAXED && thread.captureMode != CaptureMode.RELAXED
        : mode == CaptureMode.GLOBAL && thread.captureMode == CaptureMode.GLOBAL;
  }

  boolean isBeingCaptured() {
    return origin != null;
  }

  /** Adds work, and returns its number. */
  int add(Work more) {
    checkUnspoiled();
    work.add(more);
    return work.size() - 1;
  }

  /** Refuses a capture whose end does not follow all of its work, which is given by number. */
  void checkJoined(BitSet followed) {
    require(
        followed.cardinality() == work.size(),
        Result.CAPTURE_UNJOINED,
        "the stream has not waited for all work of the capture");
  }

  void endCapture(Stream stream) {
    require(stream.equals(origin), Result.CAPTURE_UNMATCHED, "another stream began the capture");
    origin = null;
  }

  /** Returns the error for a call that cannot be captured, which also makes the capture fail. */
  CudaException spoil(Result result) {
    spoiled = true;
    return new CudaException(result, "a stream is being captured");
  }

  void checkUnspoiled() {
    require(!spoiled, Result.CAPTURE_INVALIDATED, "an earlier call spoiled the capture");
  }
}
