#include "expect.h"

__global__ void greet() { printf("hello\n"); }

int main() {
  greet<<<1, 1>>>();
  cudaDeviceSynchronize();
}
