package dev.heddle.cli.cuda.model;

import dev.heddle.run.Dim3;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;

/** What CUDA keeps for each thread of the program. */
public final class HostThread {
  /** What stands between {@code <<<} and {@code >>>}. */
  public record Configuration(Dim3 grid, Dim3 block, long sharedBytes, long stream) {}

  /** The current context is the first. */
  public final Deque<Context> contexts = new ArrayDeque<>();

  public final Deque<Configuration> configurations = new ArrayDeque<>();

  /** What {@code cudaGetLastError} returns next. */
  public Result lastError = Result.SUCCESS;

  public CaptureMode captureMode = CaptureMode.GLOBAL;

  /** Whether this is one of Heddle's own threads, in which the program's host functions run. */
  boolean runsHostFunctions;

  private MemorySegment kept = MemorySegment.NULL;

  /** Returns a C string that lasts until this thread asks for the next. */
  public Pointer keep(String text) {
    kept = Arena.ofAuto().allocateFrom(text);
    return new Pointer(kept.address());
  }
}
