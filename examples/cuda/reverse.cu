// Device code, for clang. It needs none of the CUDA toolkit's headers.
#include <__clang_cuda_builtin_vars.h>

constexpr int MOST_VALUES = 256;

extern "C" __attribute__((global)) void reverse(int *values) {
  __attribute__((shared)) int staged[MOST_VALUES];
  staged[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}
