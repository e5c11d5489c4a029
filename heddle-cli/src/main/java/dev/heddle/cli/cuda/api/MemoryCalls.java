package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Allocation;
import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.Memory;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.cli.cuda.model.Stream;

/** Allocates and frees device, pitched, pinned and managed memory. */
record MemoryCalls(Cuda cuda) {
  static final int PITCH_ALIGNMENT = 512;

  private static final int ATTACH_GLOBAL = 1;
  private static final int ATTACH_HOST = 2;
  private static final int PINNED_FLAGS = 7;
  private static final int REGISTER_FLAGS = 15;
  private static final int REGISTER_READ_ONLY = 8;

  @Exported("cuMemGetInfo_v2 cudaMemGetInfo")
  void info(Context context, Pointer free, Pointer total) {
    free.offerLong(cuda.memory().freeBytes());
    total.offerLong(cuda.gpu().memoryBytes());
  }

  @Exported("cuMemAlloc_v2 cudaMalloc")
  void allocate(Call call, Pointer out, long bytes) {
    give(call, out, Allocation.Kind.DEVICE, bytes, 0);
  }

  @Exported("cuMemAllocPitch_v2 cudaMallocPitch")
  void allocateRows(Call call, Pointer out, Pointer pitch, long width, long height) {
    require(width >= 0 && height >= 0, Result.OUT_OF_MEMORY, "the size is too large");
    pitch.setLong(Math.multiplyExact(Math.ceilDiv(width, PITCH_ALIGNMENT), PITCH_ALIGNMENT));
    allocate(call, out, Math.multiplyExact(pitch.longAt(0), height));
  }

  /** A {@code cudaPitchedPtr} holds the address, the pitch, the width and the height. */
  @Exported("cudaMalloc3D")
  void allocateBox(Call call, Pointer out, long width, long height, long depth) {
    allocateRows(call, out, out.plus(8), width, Math.multiplyExact(height, depth));
    out.plus(16).setLong(width);
    out.plus(24).setLong(height);
  }

  @Exported("cuMemAllocManaged cudaMallocManaged")
  void allocateManaged(Call call, Pointer out, long bytes, int flags) {
    require(flags == ATTACH_GLOBAL || flags == ATTACH_HOST, "the flags are unknown");
    give(call, out, Allocation.Kind.MANAGED, bytes, flags);
  }

  @Exported("cuMemAllocHost_v2 cudaMallocHost")
  void allocatePinned(Call call, Pointer out, long bytes) {
    allocatePinnedWithFlags(call, out, bytes, 0);
  }

  @Exported("cuMemHostAlloc cudaHostAlloc")
  void allocatePinnedWithFlags(Call call, Pointer out, long bytes, int flags) {
    require((flags & ~PINNED_FLAGS) == 0, "a flag is unknown");
    give(call, out, Allocation.Kind.PINNED, bytes, flags);
  }

  @Exported("cuMemFree_v2 cudaFree")
  void free(Context context, long address) {
    release(context, address, Allocation.Kind.DEVICE, Allocation.Kind.MANAGED);
  }

  @Exported("cuMemFreeHost cudaFreeHost")
  void freePinned(Context context, long address) {
    release(context, address, Allocation.Kind.PINNED);
  }

  @Exported("cuMemHostRegister cuMemHostRegister_v2 cudaHostRegister")
  void register(Context context, long address, long bytes, int flags) {
    require((flags & ~REGISTER_FLAGS) == 0, "a flag is unknown");
    cuda.memory().register(address, bytes, (flags & REGISTER_READ_ONLY) != 0, context, flags);
  }

  @Exported("cuMemHostUnregister cudaHostUnregister")
  void unregister(Context context, long address) {
    require(
        cuda.memory().startingAt(address, Allocation.Kind.REGISTERED).isPresent(),
        Result.NOT_REGISTERED,
        "no registered memory starts there");
    release(context, address, Allocation.Kind.REGISTERED);
  }

  /** Managed memory never moves here, so advice on where to keep it is only checked. */
  @Exported(
      "cuMemAdvise cuMemAdvise_v2 cudaMemAdvise cuMemPrefetchAsync cuMemPrefetchAsync_v2"
          + " cudaMemPrefetchAsync")
  void advise(Context context, long address, long bytes) {
    cuda.memory().span(address, bytes, true);
    require(
        cuda.memory().find(address).map(Allocation::isManaged).orElse(true),
        "the memory is not managed");
  }

  @Exported("cuStreamAttachMemAsync cudaStreamAttachMemAsync")
  void attach(Stream stream, long address, long bytes) {
    advise(stream.context(), address, bytes);
  }

  private void give(Call call, Pointer out, Allocation.Kind kind, long bytes, int flags) {
    Context context = call.context();
    out.setLong(0);
    context.schedule().checkUnrestrained();
    boolean mayBeEmpty = call.symbol().isRuntime() || kind == Allocation.Kind.PINNED;
    require(bytes != 0 || mayBeEmpty, "the size is 0");
    out.setLong(cuda.memory().allocate(kind, bytes, context, flags));
  }

  /** Queued work may still use the memory, so this waits as CUDA does. */
  private void release(Context context, long address, Allocation.Kind... kinds) {
    if (address != 0) {
      Allocation allocation =
          cuda.memory().startingAt(address, kinds).orElseThrow(() -> Memory.notAllocated(address));
      context.schedule().checkUnrestrained();
      context.schedule().drain();
      cuda.memory().free(allocation);
    }
  }
}
