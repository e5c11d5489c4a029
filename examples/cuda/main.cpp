// Host code. It loads the fat binary that the build embeds, and launches its kernel.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime_api.h>

alignas(8) static const unsigned char FAT_BINARY[] = {
#embed "reverse.fatbin"
};

constexpr int NO_GPU = 77;

static void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    bool no_gpu = status == cudaErrorNoDevice || status == cudaErrorInsufficientDriver;
    std::exit(no_gpu ? NO_GPU : EXIT_FAILURE);
  }
}

int main() {
  int values[] = {1, 2, 3, 4};
  void *on_device;
  check(cudaMalloc(&on_device, sizeof values));
  check(cudaMemcpy(on_device, values, sizeof values, cudaMemcpyHostToDevice));

  cudaLibrary_t library;
  cudaKernel_t kernel;
  check(cudaLibraryLoadData(&library, FAT_BINARY, nullptr, nullptr, 0, nullptr, nullptr, 0));
  check(cudaLibraryGetKernel(&kernel, library, "reverse"));
  void *arguments[] = {&on_device};
  check(cudaLaunchKernel(kernel, dim3(1), dim3(4), arguments, 0, nullptr));

  check(cudaMemcpy(values, on_device, sizeof values, cudaMemcpyDeviceToHost));
  std::printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
}
