package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.run.Limit;
import java.util.List;
import java.util.Optional;

/** Contexts, each thread's stack of them, and their limits and settings. */
record ContextCalls(Cuda cuda) {
  private static final int ALL_FLAGS = 0xff;
  private static final int MAPS_HOST = 8;
  private static final int INIT_FLAGS_ARE_VALID = 1;
  private static final int API_VERSION = 3020;
  private static final int FOUR_BYTE_BANKS = 1;

  /** The values of {@code CUlimit} and {@code cudaLimit}, in their order, with their defaults. */
  private enum Setting {
    STACK(0),
    PRINTF_BUFFER(1 << 20),
    HEAP(0),
    SYNC_DEPTH(2),
    PENDING_LAUNCHES(2048),
    L2_FETCH_GRANULARITY(64),
    PERSISTING_L2(0);

    private final long usual;

    Setting(long usual) {
      this.usual = usual;
    }

    static Setting of(int number) {
      require(number >= 0 && number < values().length, Result.UNSUPPORTED_LIMIT, "no such limit");
      return values()[number];
    }

    /** Returns the functions whose first launch fixes the setting. */
    List<String> users() {
      return switch (this) {
        case HEAP -> List.of("malloc", "free");
        case PRINTF_BUFFER -> List.of("vprintf");
        default -> List.of();
      };
    }

    /** Returns the limit that the simulator enforces; the others only tune a GPU. */
    Optional<Limit> limit() {
      return Optional.ofNullable(this == STACK ? Limit.STACK : this == HEAP ? Limit.HEAP : null);
    }
  }

  @Exported("cuDevicePrimaryCtxRetain")
  void retainPrimary(Pointer out, int device) {
    out.setLong(cuda.handles().of(primary(device)));
    cuda.primary().retain();
  }

  @Exported("cuDevicePrimaryCtxRelease cuDevicePrimaryCtxRelease_v2")
  void releasePrimary(int device) {
    primary(device).release();
  }

  @Exported("cuDevicePrimaryCtxReset cuDevicePrimaryCtxReset_v2")
  void resetPrimary(int device) {
    primary(device).reset();
  }

  @Exported("cudaDeviceReset")
  void resetDevice() {
    cuda.primary().reset();
    cuda.thread().lastError = Result.SUCCESS;
  }

  @Exported("cuDevicePrimaryCtxSetFlags cuDevicePrimaryCtxSetFlags_v2")
  void setPrimaryFlags(int device, int flags) {
    setFlags(primary(device), flags);
  }

  @Exported("cuDevicePrimaryCtxGetState")
  void primaryState(int device, Pointer flags, Pointer active) {
    flags.setInt(primary(device).flags());
    active.setInt(cuda.primary().isActive() ? 1 : 0);
  }

  @Exported("cudaSetDevice")
  void setDevice(int device) {
    setCurrent(cuda.handles().of(primary(device)));
    cuda.current(true);
  }

  @Exported("cudaInitDevice")
  void initDevice(int device, int deviceFlags, int flags) {
    primary(device).activateForRuntime();
    if ((flags & INIT_FLAGS_ARE_VALID) != 0) {
      setPrimaryFlags(device, deviceFlags);
    }
  }

  @Exported("cuCtxCreate_v2")
  void create(Pointer out, int flags, int device) {
    DeviceCalls.check(device);
    require((flags & ~ALL_FLAGS) == 0 && !out.isNull(), "a flag is unknown, or the pointer null");
    Context context = cuda.newContext();
    context.setFlags(flags);
    out.setLong(cuda.handles().of(context));
    cuda.thread().contexts.push(context);
  }

  @Exported("cuCtxCreate_v3")
  void createWithAffinity(Pointer out, Pointer affinities, int count, int flags, int device) {
    if (!affinities.isNull() && count > 0) {
      throw CudaException.lacking("contexts on a part of the GPU");
    }
    create(out, flags, device);
  }

  @Exported("cuCtxCreate_v4")
  void createWithParameters(Pointer out, Pointer parameters, int flags, int device) {
    if (parameters.isNull()) {
      create(out, flags, device);
    } else {
      createWithAffinity(out, parameters.pointerAt(0), parameters.intAt(8), flags, device);
    }
  }

  @Exported("cuCtxDestroy cuCtxDestroy_v2")
  void destroy(long context) {
    cuda.destroy(named(context));
  }

  @Exported("cuCtxPushCurrent cuCtxPushCurrent_v2")
  void push(long context) {
    cuda.thread().contexts.push(named(context));
  }

  @Exported("cuCtxPopCurrent cuCtxPopCurrent_v2")
  void pop(Pointer out) {
    require(!cuda.thread().contexts.isEmpty(), Result.INVALID_CONTEXT, "no context is current");
    out.offerLong(cuda.handles().of(cuda.thread().contexts.pop()));
  }

  @Exported("cuCtxSetCurrent")
  void setCurrent(long handle) {
    Context context = handle == 0 ? null : named(handle);
    cuda.thread().contexts.poll();
    if (context != null) {
      cuda.thread().contexts.push(context);
    }
  }

  @Exported("cuCtxGetCurrent")
  void current(Pointer out) {
    Context context = cuda.thread().contexts.peek();
    out.setLong(context == null ? 0 : cuda.handles().of(context));
  }

  @Exported("cuCtxGetDevice")
  void currentDevice(Pointer out) {
    device(out, 0);
  }

  @Exported("cuCtxGetDevice_v2")
  void device(Pointer out, long context) {
    namedOrCurrent(context);
    out.setInt(0);
  }

  @Exported("cuCtxGetId")
  void id(long context, Pointer out) {
    out.setLong(cuda.handles().of(namedOrCurrent(context)));
  }

  @Exported("cuCtxGetApiVersion")
  void apiVersion(long context, Pointer out) {
    namedOrCurrent(context);
    out.setInt(API_VERSION);
  }

  @Exported("cuCtxGetFlags cudaGetDeviceFlags")
  void flags(Call call, Pointer out) {
    out.setInt(call.context().flags() | (call.symbol().isRuntime() ? MAPS_HOST : 0));
  }

  @Exported("cuCtxSetFlags cudaSetDeviceFlags")
  void setFlags(Context context, int flags) {
    require((flags & ~ALL_FLAGS) == 0, "a flag is unknown");
    context.setFlags(flags);
  }

  @Exported("cuCtxSynchronize cudaDeviceSynchronize")
  void synchronize(Context context) {
    context.schedule().synchronize();
  }

  @Exported("cuCtxSynchronize_v2")
  void synchronizeNamed(long context) {
    synchronize(namedOrCurrent(context));
  }

  @Exported("cuCtxSetLimit cudaDeviceSetLimit")
  void setLimit(Context context, int number, long value) {
    Setting setting = Setting.of(number);
    long most = setting.limit().map(Limit::maxBytes).orElse(Long.MAX_VALUE);
    require(value >= 0 && value <= most, "the limit is too large");
    synchronize(context);
    for (String call : setting.users()) {
      require(
          !context.systemCalls().contains(call),
          "the limit must be set before the first kernel that uses " + call);
    }
    setting
        .limit()
        .ifPresentOrElse(
            limit -> context.limits().put(limit, value), () -> context.hints().put(setting, value));
  }

  @Exported("cuCtxGetLimit cudaDeviceGetLimit")
  void limit(Context context, Pointer out, int number) {
    Setting setting = Setting.of(number);
    long hint = context.hints().getOrDefault(setting, setting.usual);
    out.setLong(setting.limit().map(context.limits()::get).orElse(hint));
  }

  @Exported("cuCtxSetCacheConfig cudaDeviceSetCacheConfig")
  void setCachePreference(Context context, int preference) {
    FunctionCalls.checkCachePreference(preference);
    context.hints().put("cache", (long) preference);
  }

  @Exported("cuCtxGetCacheConfig cudaDeviceGetCacheConfig")
  void cachePreference(Context context, Pointer out) {
    out.setInt(context.hints().getOrDefault("cache", 0L).intValue());
  }

  @Exported("cuCtxGetSharedMemConfig cudaDeviceGetSharedMemConfig")
  void bankSize(Pointer out) {
    out.setInt(FOUR_BYTE_BANKS);
  }

  /** No GPU of today can change its banks, and the simulator has no cache. */
  @Exported(
      "cuCtxSetSharedMemConfig cudaDeviceSetSharedMemConfig cuCtxResetPersistingL2Cache"
          + " cudaCtxResetPersistingL2Cache")
  void tune(Context context) {}

  private Context primary(int device) {
    DeviceCalls.check(device);
    return cuda.primary();
  }

  private Context named(long handle) {
    return cuda.handles().get(handle, Context.class);
  }

  private Context namedOrCurrent(long handle) {
    return handle == 0 ? cuda.current(false) : named(handle);
  }
}
