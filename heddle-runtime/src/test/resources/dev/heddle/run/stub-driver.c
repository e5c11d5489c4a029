// Stands in for the CUDA driver. It is compiled against cuda.h, so each function here has the real
// one's signature and versioned symbol, and each struct and constant is the real one.
//
// Device memory is host memory. A kernel is known by its name: saxpy computes, collide faults, and
// chase reports its launch configuration. The device's name tells what is still held.
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CUctx_st { int unused; };
struct CUmod_st { unsigned launches, bias; };
struct CUfunc_st { const char *name; int shared_limit, large_clusters; };
struct CUevent_st { int recorded; };

static struct CUctx_st primary, hosts;
static struct CUfunc_st kernels[] = {{"saxpy"}, {"collide"}, {"chase"}};
static __thread CUcontext stack[8];
static __thread int depth;
static int initialized, retains, held;
static size_t stack_bytes = 1024, heap_bytes = 8 << 20;
static CUresult sticky;

#define NEED(condition, error) if (!(condition)) return CUDA_ERROR_##error
#define NEED_CONTEXT NEED(depth > 0, INVALID_CONTEXT); if (sticky) return sticky

static void *hold(size_t bytes) { held++; return memset(malloc(bytes), 0xcd, bytes); }
static CUresult drop(void *p) { NEED_CONTEXT; held--; free(p); return CUDA_SUCCESS; }

CUresult cuInit(unsigned flags) {
  NEED(flags == 0, INVALID_VALUE);
#ifdef HOST_HAS_CONTEXT
  if (!initialized) stack[depth++] = &hosts;
#endif
  initialized = 1;
  return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char **name) {
#define NAME(e) if (error == e) { *name = #e; return CUDA_SUCCESS; }
  NAME(CUDA_ERROR_INVALID_DEVICE) NAME(CUDA_ERROR_INVALID_PTX) NAME(CUDA_ERROR_OUT_OF_MEMORY)
  NAME(CUDA_ERROR_MISALIGNED_ADDRESS) NAME(CUDA_ERROR_INVALID_CONTEXT) NAME(CUDA_ERROR_INVALID_VALUE)
  return CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult error, const char **text) {
  *text = "says the stub";
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  NEED(initialized, NOT_INITIALIZED);
  NEED(ordinal == 0, INVALID_DEVICE);
  *device = 7;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int length, CUdevice device) {
  snprintf(name, length, "device %d, retains %d, held %d, depth %d", device, retains, held, depth);
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  int major = attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
  NEED(major || attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, INVALID_VALUE);
  *value = major ? 8 : 6;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  NEED(device == 7, INVALID_DEVICE);
  retains++;
  *context = &primary;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  NEED(device == 7 && retains > 0, INVALID_DEVICE);
  retains--;
  return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context) { *context = depth ? stack[depth - 1] : NULL; return CUDA_SUCCESS; }
CUresult cuCtxGetDevice(CUdevice *device) { NEED_CONTEXT; *device = 9; return CUDA_SUCCESS; }
CUresult cuCtxPopCurrent(CUcontext *context) { *context = stack[--depth]; return CUDA_SUCCESS; }

CUresult cuCtxPushCurrent(CUcontext context) {
  NEED(context == &hosts || (context == &primary && retains > 0), INVALID_CONTEXT);
  stack[depth++] = context;
  return CUDA_SUCCESS;
}

static size_t *limit_of(CUlimit limit) {
  return limit == CU_LIMIT_STACK_SIZE ? &stack_bytes : limit == CU_LIMIT_MALLOC_HEAP_SIZE ? &heap_bytes : NULL;
}

CUresult cuCtxGetLimit(size_t *bytes, CUlimit limit) { NEED_CONTEXT; *bytes = *limit_of(limit); return CUDA_SUCCESS; }
CUresult cuCtxSetLimit(CUlimit limit, size_t bytes) { NEED_CONTEXT; *limit_of(limit) = bytes; return CUDA_SUCCESS; }

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
  NEED_CONTEXT;
  NEED(bytes > 0, INVALID_VALUE);
  NEED(bytes < 1u << 30, OUT_OF_MEMORY);
  *address = (CUdeviceptr)hold(bytes);
  return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr address) { return drop((void *)address); }
CUresult cuMemsetD8(CUdeviceptr to, unsigned char c, size_t n) { NEED_CONTEXT; memset((void *)to, c, n); return CUDA_SUCCESS; }
CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t n) { NEED_CONTEXT; memcpy((void *)to, from, n); return CUDA_SUCCESS; }
CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t n) { NEED_CONTEXT; memcpy(to, (void *)from, n); return CUDA_SUCCESS; }

CUresult cuModuleLoadDataEx(CUmodule *module, const void *ptx, unsigned count, CUjit_option *options, void **values) {
  NEED_CONTEXT;
  NEED(count == 2 && options[0] == CU_JIT_ERROR_LOG_BUFFER, INVALID_VALUE);
  NEED(options[1] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, INVALID_VALUE);
  if (!strstr(ptx, ".version")) {
    snprintf(values[0], (size_t)values[1], "ptxas line 1; fatal: Missing .version directive");
    return CUDA_ERROR_INVALID_PTX;
  }
  *module = hold(sizeof **module);
  **module = (struct CUmod_st){.launches = 0, .bias = 100};
  return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) { return drop(module); }

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  NEED_CONTEXT;
  for (*function = kernels; *function < kernels + 3; ++*function)
    if (!strcmp((*function)->name, name)) return CUDA_SUCCESS;
  return CUDA_ERROR_NOT_FOUND;
}

CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *bytes, CUmodule module, const char *name) {
  NEED_CONTEXT;
  NEED(!strcmp(name, "bias") || !strcmp(name, "launches"), NOT_FOUND);
  *address = (CUdeviceptr)(*name == 'b' ? &module->bias : &module->launches);
  return CUDA_SUCCESS;
}

#ifndef OWN_CLUSTER_SIDE
#define OWN_CLUSTER_SIDE 0
#endif

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
  NEED_CONTEXT;
  NEED(function && attribute >= CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH, INVALID_VALUE);
  NEED(attribute <= CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH, INVALID_VALUE);
  *value = attribute == CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT ? 1 : OWN_CLUSTER_SIDE;
  return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  if (attribute == CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED) {
    function->large_clusters = value;
    return CUDA_SUCCESS;
  }
  NEED(attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, INVALID_VALUE);
  function->shared_limit = value;
  return CUDA_SUCCESS;
}

// The map is a list of what was asked for.
CUresult cuTensorMapEncodeTiled(CUtensorMap *map, CUtensorMapDataType type, cuuint32_t rank, void *address,
                                const cuuint64_t *sizes, const cuuint64_t *strides, const cuuint32_t *box,
                                const cuuint32_t *steps, CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
  NEED(type == CU_TENSOR_MAP_DATA_TYPE_BFLOAT16 && swizzle == CU_TENSOR_MAP_SWIZZLE_64B, INVALID_VALUE);
  NEED(interleave == CU_TENSOR_MAP_INTERLEAVE_NONE && promotion == CU_TENSOR_MAP_L2_PROMOTION_L2_128B, INVALID_VALUE);
  NEED(rank == 2 && fill == CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA, INVALID_VALUE);
  *map = (CUtensorMap){{(cuuint64_t)address, sizes[0], sizes[1], strides[0], box[0], box[1], steps[1]}};
  return CUDA_SUCCESS;
}

static void report(const CUlaunchConfig *c, long long *out) {
  long long shape[] = {c->gridDimX, c->gridDimY, c->gridDimZ, c->blockDimX, c->blockDimY, c->blockDimZ,
                       c->sharedMemBytes, (long long)c->hStream};
  memcpy(out, shape, sizeof shape);
  if (c->numAttrs == 1 && c->attrs[0].id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION) {
    out[8] = c->attrs[0].value.clusterDim.x;
    out[9] = c->attrs[0].value.clusterDim.y;
    out[10] = c->attrs[0].value.clusterDim.z;
  }
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction f, void **parameters, void **extra) {
  NEED_CONTEXT;
  NEED(!extra && (config->sharedMemBytes <= 48 << 10 || config->sharedMemBytes <= f->shared_limit), INVALID_VALUE);
  unsigned cluster = OWN_CLUSTER_SIDE * OWN_CLUSTER_SIDE;
  if (config->numAttrs == 1) {
    CUlaunchAttributeValue *size = &config->attrs[0].value;
    cluster = size->clusterDim.x * size->clusterDim.y * size->clusterDim.z;
  }
  NEED(cluster <= 8 || f->large_clusters, INVALID_CLUSTER_SIZE);
  if (!strcmp(f->name, "collide")) {
    sticky = CUDA_ERROR_MISALIGNED_ADDRESS;
  } else if (!strcmp(f->name, "chase")) {
    report(config, ((long long **)parameters[0])[1]);
  } else {
    float *x = *(float **)parameters[2], *y = *(float **)parameters[3];
    for (int i = 0; i < *(int *)parameters[0]; i++) y[i] += *(float *)parameters[1] * x[i];
  }
  return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream stream) { NEED_CONTEXT; return CUDA_SUCCESS; }
CUresult cuEventCreate(CUevent *event, unsigned flags) { NEED_CONTEXT; *event = hold(sizeof **event); return CUDA_SUCCESS; }
CUresult cuEventRecord(CUevent event, CUstream stream) { NEED_CONTEXT; event->recorded = 1; return CUDA_SUCCESS; }
CUresult cuEventDestroy(CUevent event) { return drop(event); }

// Every driver has the first version of this one, and only those from CUDA 12.8 on have the second.
#undef cuEventElapsedTime
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
  NEED(start->recorded == 1 && end->recorded == 1, INVALID_HANDLE);
  *milliseconds = 1.5f;
  return CUDA_SUCCESS;
}
