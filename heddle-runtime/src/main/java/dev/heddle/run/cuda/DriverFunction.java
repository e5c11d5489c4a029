package dev.heddle.run.cuda;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;

/**
 * The functions of {@code cuda.h} that are used, by their exported symbols. Each returns a {@code
 * CUresult}. A parameter is {@code c} for a char, {@code i} for an int or enum, and {@code p} for a
 * pointer, handle or size.
 */
enum DriverFunction {
  INIT("cuInit", "i"),
  GET_ERROR_NAME("cuGetErrorName", "ip"),
  GET_ERROR_STRING("cuGetErrorString", "ip"),
  DEVICE_GET("cuDeviceGet", "pi"),
  DEVICE_GET_NAME("cuDeviceGetName", "pii"),
  DEVICE_GET_ATTRIBUTE("cuDeviceGetAttribute", "pii"),
  PRIMARY_CONTEXT_RETAIN("cuDevicePrimaryCtxRetain", "pi"),
  PRIMARY_CONTEXT_RELEASE("cuDevicePrimaryCtxRelease_v2", "i"),
  CONTEXT_GET_CURRENT("cuCtxGetCurrent", "p"),
  CONTEXT_GET_DEVICE("cuCtxGetDevice", "p"),
  CONTEXT_GET_LIMIT("cuCtxGetLimit", "pi"),
  CONTEXT_SET_LIMIT("cuCtxSetLimit", "ip"),
  CONTEXT_PUSH("cuCtxPushCurrent_v2", "p"),
  CONTEXT_POP("cuCtxPopCurrent_v2", "p"),
  MEMORY_ALLOCATE("cuMemAlloc_v2", "pp"),
  MEMORY_FREE("cuMemFree_v2", "p"),
  MEMORY_SET("cuMemsetD8_v2", "pcp"),
  COPY_TO_DEVICE("cuMemcpyHtoD_v2", "ppp"),
  COPY_TO_HOST("cuMemcpyDtoH_v2", "ppp"),
  MODULE_LOAD("cuModuleLoadDataEx", "ppipp"),
  MODULE_UNLOAD("cuModuleUnload", "p"),
  MODULE_GET_FUNCTION("cuModuleGetFunction", "ppp"),
  MODULE_GET_GLOBAL("cuModuleGetGlobal_v2", "pppp"),
  FUNCTION_GET_ATTRIBUTE("cuFuncGetAttribute", "pip"),
  FUNCTION_SET_ATTRIBUTE("cuFuncSetAttribute", "pii"),
  /** The only one that a driver for CUDA 11.8 lacks. */
  TENSOR_MAP_ENCODE("cuTensorMapEncodeTiled", "piipppppiiii"),
  LAUNCH("cuLaunchKernelEx", "pppp"),
  STREAM_SYNCHRONIZE("cuStreamSynchronize", "p"),
  EVENT_CREATE("cuEventCreate", "pi"),
  EVENT_RECORD("cuEventRecord", "pp"),
  /** The {@code _v2} of this one would need a driver for CUDA 12.8. */
  EVENT_ELAPSED_TIME("cuEventElapsedTime", "ppp"),
  EVENT_DESTROY("cuEventDestroy_v2", "p");

  final String symbol;
  private final String parameters;

  DriverFunction(String symbol, String parameters) {
    this.symbol = symbol;
    this.parameters = parameters;
  }

  /** CUDA is 64-bit only, and there a pointer is passed just as a {@code long} is. */
  FunctionDescriptor descriptor() {
    MemoryLayout[] layouts = new MemoryLayout[parameters.length()];
    for (int i = 0; i < layouts.length; i++) {
      layouts[i] =
          switch (parameters.charAt(i)) {
            case 'c' -> ValueLayout.JAVA_BYTE;
            case 'i' -> ValueLayout.JAVA_INT;
            default -> ValueLayout.JAVA_LONG;
          };
    }
    return FunctionDescriptor.of(ValueLayout.JAVA_INT, layouts);
  }
}
