package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Event;
import dev.heddle.cli.cuda.model.Libc;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.cli.cuda.model.Stream;
import dev.heddle.cli.cuda.model.Work;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/** Streams, and the host functions in them. */
record StreamCalls(Cuda cuda) {
  private static final int GREATEST_PRIORITY = -5;
  private static final int ATTRIBUTE_BYTES = 64;

  @Exported("cudaStreamCreate")
  void create(Context context, Pointer out) {
    createWithFlags(context, out, 0);
  }

  @Exported("cuStreamCreate cudaStreamCreateWithFlags")
  void createWithFlags(Context context, Pointer out, int flags) {
    createWithPriority(context, out, flags, 0);
  }

  @Exported("cuStreamCreateWithPriority cudaStreamCreateWithPriority")
  void createWithPriority(Context context, Pointer out, int flags, int priority) {
    require((flags & ~Stream.NON_BLOCKING) == 0, "a flag is unknown");
    out.setLong(
        context.own(new Stream(context, flags, Math.clamp(priority, GREATEST_PRIORITY, 0))));
  }

  @Exported("cuStreamDestroy cuStreamDestroy_v2 cudaStreamDestroy")
  void destroy(long handle) {
    Stream stream = cuda.handles().get(handle, Stream.class);
    stream.context().checkHealthy();
    stream.context().schedule().forget(stream);
    stream.context().destroy(stream);
  }

  @Exported("cuCtxGetStreamPriorityRange cudaDeviceGetStreamPriorityRange")
  void priorities(Context context, Pointer least, Pointer greatest) {
    least.offerInt(0);
    greatest.offerInt(GREATEST_PRIORITY);
  }

  @Exported("cuStreamGetPriority cudaStreamGetPriority")
  void priority(Stream stream, Pointer out) {
    out.setInt(stream.priority());
  }

  @Exported("cuStreamGetFlags cudaStreamGetFlags")
  void flags(Stream stream, Pointer out) {
    out.setInt(stream.flags());
  }

  @Exported("cuStreamGetId cudaStreamGetId")
  void id(Stream stream, Pointer out) {
    out.setLong(stream.context().own(stream));
  }

  @Exported("cuStreamGetDevice cudaStreamGetDevice")
  void device(Stream stream, Pointer out) {
    out.setInt(0);
  }

  @Exported("cuStreamGetCtx")
  void context(Stream stream, Pointer out) {
    out.setLong(cuda.handles().of(stream.context()));
  }

  @Exported("cuStreamGetCtx_v2")
  void contexts(Stream stream, Pointer out, Pointer green) {
    out.offerLong(cuda.handles().of(stream.context()));
    green.offerLong(0);
  }

  @Exported("cuStreamSetAttribute cudaStreamSetAttribute")
  void setAttribute(Stream stream, int attribute, Pointer value) {
    byte[] copy = value.bytes(ATTRIBUTE_BYTES).toArray(JAVA_BYTE);
    stream.hints().put(attribute, MemorySegment.ofArray(copy));
  }

  @Exported("cuStreamGetAttribute cudaStreamGetAttribute")
  void attribute(Stream stream, int attribute, Pointer out) {
    out.bytes(ATTRIBUTE_BYTES).fill((byte) 0);
    out.bytes(ATTRIBUTE_BYTES).copyFrom(stream.hints().getOrDefault(attribute, MemorySegment.NULL));
  }

  @Exported("cuStreamCopyAttributes cudaStreamCopyAttributes")
  void copyAttributes(Stream to, Stream from) {
    to.hints().putAll(from.hints());
  }

  @Exported("cuStreamSynchronize cudaStreamSynchronize")
  void synchronize(Stream stream) {
    stream.synchronize();
  }

  @Exported("cuStreamQuery cudaStreamQuery")
  Result query(Stream stream) {
    return stream.poll() ? Result.SUCCESS : Result.NOT_READY;
  }

  @Exported("cuStreamWaitEvent cudaStreamWaitEvent")
  void waitFor(Stream stream, Event event, int flags) {
    if (flags != 0 && stream.capture() != null) {
      throw CudaException.lacking("graphs that wait for an event of the outside");
    }
    stream.waitFor(event);
  }

  /** Unlike a callback, a host function is skipped after a fault. */
  @Exported("cuLaunchHostFunc cudaLaunchHostFunc")
  void callHost(Stream stream, long function, long data) {
    submit(
        stream,
        function,
        status -> {
          if (status == Result.SUCCESS) {
            Libc.call(function, data);
          }
        });
  }

  @Exported("cuStreamAddCallback cudaStreamAddCallback")
  void callBack(Call call, long handle, long function, long data, int flags) {
    require(flags == 0, "the flags must be 0");
    boolean runtime = call.symbol().isRuntime();
    submit(
        call.stream(handle),
        function,
        status -> Libc.call(function, handle, status.code(runtime), data));
  }

  private static void submit(Stream stream, long function, Consumer<Result> body) {
    require(function != 0, "the function is null");
    stream.submit(new Work(() -> body.accept(stream.context().fault()), true));
  }
}
