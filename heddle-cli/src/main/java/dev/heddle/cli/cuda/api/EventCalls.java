package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Event;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.cli.cuda.model.Stream;
import java.util.Optional;

/** Events. */
record EventCalls(Cuda cuda) {
  private static final int ALL_FLAGS = 7;

  @Exported("cudaEventCreate")
  void create(Context context, Pointer out) {
    createWithFlags(context, out, 0);
  }

  @Exported("cuEventCreate cudaEventCreateWithFlags")
  void createWithFlags(Context context, Pointer out, int flags) {
    require((flags & ~ALL_FLAGS) == 0, "a flag is unknown");
    out.setLong(context.own(new Event(context, flags)));
  }

  @Exported("cuEventDestroy cuEventDestroy_v2 cudaEventDestroy")
  void destroy(Event event) {
    event.context().checkHealthy();
    event.context().destroy(event);
  }

  @Exported("cuEventRecord cudaEventRecord")
  void record(Event event, Stream stream) {
    require(
        event.context().equals(stream.context()),
        Result.INVALID_HANDLE,
        "the event and the stream belong to different contexts");
    stream.record(event);
  }

  @Exported("cuEventRecordWithFlags cudaEventRecordWithFlags")
  void recordWithFlags(Event event, Stream stream, int flags) {
    if (flags != 0) {
      throw CudaException.lacking("events that a graph records for the outside");
    }
    record(event, stream);
  }

  @Exported("cuEventQuery cudaEventQuery")
  Result query(Event event) {
    return event.poll() ? Result.SUCCESS : Result.NOT_READY;
  }

  @Exported("cuEventSynchronize cudaEventSynchronize")
  void synchronize(Event event) {
    event.synchronize();
  }

  @Exported("cuEventElapsedTime cuEventElapsedTime_v2 cudaEventElapsedTime")
  Result elapsed(Pointer out, Event start, Event end) {
    end.context().checkHealthy();
    Optional<Float> millis = end.millisSince(start);
    millis.ifPresent(time -> out.setInt(Float.floatToRawIntBits(time)));
    return millis.isPresent() ? Result.SUCCESS : Result.NOT_READY;
  }
}
