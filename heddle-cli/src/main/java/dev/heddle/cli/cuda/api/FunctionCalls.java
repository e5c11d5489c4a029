package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.Function;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.run.Parameter;
import java.util.List;

/** A kernel's attributes and parameters. */
record FunctionCalls(Cuda cuda) {
  private static final int ATTRIBUTES_BYTES = 144;
  private static final int LAST_CACHE_PREFERENCE = 3;
  private static final int LOADED = 1;

  /** {@code cudaFuncAttributes} has three sizes of type {@code size_t}, and then these as ints. */
  private static final List<Function.Attribute> INT_FIELDS =
      List.of(
          Function.Attribute.MAX_THREADS,
          Function.Attribute.REGISTERS,
          Function.Attribute.PTX_VERSION,
          Function.Attribute.BINARY_VERSION,
          Function.Attribute.CACHES_LOADS,
          Function.Attribute.MAX_DYNAMIC_SHARED_BYTES,
          Function.Attribute.CARVEOUT,
          Function.Attribute.NEEDS_CLUSTER,
          Function.Attribute.CLUSTER_X,
          Function.Attribute.CLUSTER_Y,
          Function.Attribute.CLUSTER_Z,
          Function.Attribute.CLUSTER_POLICY,
          Function.Attribute.LARGE_CLUSTERS);

  static void checkCachePreference(int preference) {
    require(preference >= 0 && preference <= LAST_CACHE_PREFERENCE, "there is no such preference");
  }

  @Exported("cudaFuncGetAttributes")
  void attributes(Pointer out, Function function) {
    out.bytes(ATTRIBUTES_BYTES).fill((byte) 0);
    out.setLong(function.get(Function.Attribute.SHARED_BYTES));
    out.plus(8).setLong(function.get(Function.Attribute.CONSTANT_BYTES));
    out.plus(16).setLong(function.get(Function.Attribute.LOCAL_BYTES));
    for (int i = 0; i < INT_FIELDS.size(); i++) {
      out.plus(24 + 4L * i).setInt(function.get(INT_FIELDS.get(i)));
    }
  }

  @Exported("cuFuncGetAttribute cuKernelGetAttribute")
  void attribute(Pointer out, int attribute, Function function) {
    out.setInt(function.get(Call.choose(Function.Attribute.values(), attribute)));
  }

  @Exported("cuFuncSetAttribute cudaFuncSetAttribute cudaKernelSetAttributeForDevice")
  void setAttribute(Function function, int attribute, int value) {
    function.set(Call.choose(Function.Attribute.values(), attribute), value);
  }

  @Exported("cuKernelSetAttribute")
  void setKernelAttribute(int attribute, int value, Function function, int device) {
    DeviceCalls.check(device);
    setAttribute(function, attribute, value);
  }

  /** The simulator has neither caches nor banks to prefer. */
  @Exported(
      "cuFuncSetCacheConfig cuKernelSetCacheConfig cudaFuncSetCacheConfig"
          + " cuFuncSetSharedMemConfig cudaFuncSetSharedMemConfig")
  void prefer(Function function, int preference) {
    checkCachePreference(preference);
  }

  @Exported("cuFuncGetName cuKernelGetName cudaFuncGetName")
  void name(Pointer out, Function function) {
    out.setLong(cuda.constant(function.kernel().name()).address());
  }

  @Exported("cuFuncGetParamInfo cuKernelGetParamInfo cudaFuncGetParamInfo")
  void parameter(Function function, long index, Pointer offset, Pointer bytes) {
    List<Parameter> parameters = function.kernel().parameters();
    require(index >= 0 && index < parameters.size(), "there is no such parameter");
    offset.setLong(function.parameterOffsets().get((int) index));
    bytes.offerLong(parameters.get((int) index).bytes());
  }

  @Exported("cuKernelGetFunction cudaGetFuncBySymbol")
  void handle(Pointer out, Function function) {
    out.setLong(cuda.handles().of(function));
  }

  @Exported("cuFuncGetModule")
  void module(Pointer out, Function function) {
    out.setLong(cuda.handles().of(function.code()));
  }

  /** Finding the function has loaded it. */
  @Exported("cuFuncLoad")
  void load(Function function) {}

  @Exported("cuFuncIsLoaded")
  void isLoaded(Pointer out, Function function) {
    out.setInt(LOADED);
  }
}
