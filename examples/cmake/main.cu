// Its kernel calls a device function of another file. It prints 3 6 12 24.
#include <cstdio>

#include "factor.h"

constexpr int COUNT = 4;

__global__ void scale(float *values, float base) { values[threadIdx.x] = base * factor(threadIdx.x); }

int main() {
  float *values;
  cudaError_t status = cudaMallocManaged(&values, COUNT * sizeof *values);
  if (status == cudaSuccess) {
    scale<<<1, COUNT>>>(values, 3);
    status = cudaDeviceSynchronize();
  }
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    return 1;
  }
  std::printf("%g %g %g %g\n", values[0], values[1], values[2], values[3]);
}
