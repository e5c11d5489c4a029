// The driver's calls, on sm_90.
#include <cuda.h>

#include "expect.h"

// Each block stores the size of its cluster, plus a variable and a byte.
static const char ptx[] =
    ".version 8.0\n.target sm_90\n.address_size 64\n"
    ".visible .global .u32 bias = 10;\n"
    ".visible .entry size(.param .u8 more, .param .u64 out) {\n"
    "  .reg .b32 %r<3>; .reg .b64 %d;\n"
    "  mov.u32 %r0, %cluster_nctarank; ld.global.u32 %r1, [bias]; ld.param.u8 %r2, [more];\n"
    "  add.u32 %r0, %r0, %r1; add.u32 %r0, %r0, %r2;\n"
    "  ld.param.u64 %d, [out]; st.global.u32 [%d], %r0; ret;\n"
    "}\n";

static int fetch(CUdeviceptr address) {
  int value;
  OK(cuMemcpyDtoH(&value, address, sizeof value));
  return value;
}

static void look_up(void) {
  void *found;
  CUdriverProcAddressQueryResult status;
  OK(cuGetProcAddress("cuMemAlloc", &found, 13000, 0, &status));
  EXPECT(found == (void *)cuMemAlloc && status == CU_GET_PROC_ADDRESS_SUCCESS);
  OK(cuGetProcAddress("cuCtxCreate", &found, 12000, 0, &status));
  EXPECT(found && found != (void *)cuCtxCreate);
  OK(cuGetProcAddress("cuStreamQuery", &found, 13000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM, 0));
  EXPECT(found && found != (void *)cuStreamQuery);
  OK(cuGetProcAddress("cuLaunchKernelEx", &found, 11000, 0, &status));
  EXPECT(!found && status == CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT);
}

static void launch(CUfunction kernel, CUdeviceptr out) {
  struct { char more; CUdeviceptr out; } packed = {5, out};
  size_t bytes = sizeof packed;
  void *extras[] = {CU_LAUNCH_PARAM_BUFFER_SIZE, &bytes, CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, 0};
  OK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, 0, extras));
  EXPECT(fetch(out) == 16);

  void *values[] = {&packed.more, &out};
  CUlaunchAttribute cluster = {.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, .value.clusterDim = {16, 1, 1}};
  CUlaunchConfig config = {32, 1, 1, 1, 1, 1, .attrs = &cluster, .numAttrs = 1};
  EXPECT(cuLaunchKernelEx(&config, kernel, values, 0) == CUDA_ERROR_INVALID_CLUSTER_SIZE);
  OK(cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1));
  OK(cuLaunchKernelEx(&config, kernel, values, 0));
  EXPECT(fetch(out) == 31);
}

static void copy_rows(void) {
  CUdeviceptr rows;
  size_t pitch;
  short host[2][2];
  OK(cuMemAllocPitch(&rows, &pitch, 6, 3, 4));
  OK(cuMemsetD2D16(rows + pitch, pitch, 0x1234, 2, 2));
  CUDA_MEMCPY2D copy = {.srcXInBytes = 2, .srcY = 1, .srcMemoryType = CU_MEMORYTYPE_DEVICE, .srcDevice = rows,
                        .srcPitch = pitch, .dstMemoryType = CU_MEMORYTYPE_HOST, .dstHost = host, .dstPitch = 4,
                        .WidthInBytes = 4, .Height = 2};
  OK(cuMemcpy2D(&copy));
  EXPECT(host[1][0] == 0x1234 && host[1][1] == 0);
}

int main(void) {
  CUcontext context;
  CUdeviceptr out;
  EXPECT(cuMemAlloc(&out, 4) == CUDA_ERROR_NOT_INITIALIZED);
  look_up();
  OK(cuInit(0));
  EXPECT(cuMemAlloc(&out, 4) == CUDA_ERROR_INVALID_CONTEXT);
  OK(cuCtxCreate(&context, 0, 0, 0));
  OK(cuMemAlloc(&out, 4));
  copy_rows();

  CUlinkState link;
  void *linked;
  CUmodule module;
  CUfunction kernel;
  OK(cuLinkCreate(0, 0, 0, &link));
  OK(cuLinkAddData(link, CU_JIT_INPUT_PTX, (void *)ptx, sizeof ptx - 1, "size.ptx", 0, 0, 0));
  OK(cuLinkComplete(link, &linked, 0));
  OK(cuModuleLoadData(&module, linked));
  EXPECT(cuModuleGetFunction(&kernel, module, "other") == CUDA_ERROR_NOT_FOUND);
  OK(cuModuleGetFunction(&kernel, module, "size"));
  launch(kernel, out);
  OK(cuModuleUnload(module));
  EXPECT(cuFuncLoad(kernel) == CUDA_ERROR_INVALID_HANDLE);

  CUlibrary library;
  CUkernel anywhere;
  OK(cuLibraryLoadData(&library, ptx, 0, 0, 0, 0, 0, 0));
  OK(cuLibraryGetKernel(&anywhere, library, "size"));
  launch((CUfunction)anywhere, out);

  const char *name;
  OK(cuCtxDestroy(context));
  OK(cuGetErrorName(cuCtxSetCurrent(context), &name));
  puts(name);
}
