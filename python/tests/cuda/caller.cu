// Half of a separately compiled program; callee.cu is the other.
#include "expect.h"

__managed__ int result = 1;
static __device__ int own = 20;
extern __device__ int scale(int);

__global__ void run() { result += scale(own++); }

int main() {
  for (int round = 0; round < 2; round++) {
    result *= 2;
    run<<<1, 1>>>();
    OK(cudaDeviceSynchronize());
    printf("%d\n", result);
    OK(cudaDeviceReset());
    OK(cudaFree(0));
  }
}
