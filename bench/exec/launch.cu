// Times a small launch, and the wait for it, from a program under heddle exec.
#include <chrono>
#include <cstdio>
#include <ctime>

__global__ void add(int* values, int more) { values[threadIdx.x] += more; }

// Prints the mean wall time of some work, and the processor time of all threads, the JIT's included.
template <class Work>
static void measure(const char* what, int count, Work work) {
  auto start = std::chrono::steady_clock::now();
  std::clock_t used = std::clock();
  for (int i = 0; i < count; i++) work();
  std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - start;
  double processor = 1e3 * (std::clock() - used) / CLOCKS_PER_SEC;
  std::printf("%-24s %9.3f ms wall %9.3f ms processor\n", what, wall.count() / count, processor / count);
}

int main() {
  int *values, last = 0;
  auto launch = [&] { add<<<1, 128>>>(values, 1), cudaDeviceSynchronize(); };
  measure("first call", 1, [&] { cudaMalloc(&values, 512), cudaMemset(values, 0, 512); });
  measure("first launch", 1, launch);
  measure("next 1,000 launches", 1000, launch);
  measure("next 20,000 launches", 20000, launch);
  cudaMemcpy(&last, values + 127, sizeof last, cudaMemcpyDeviceToHost);
  return last == 21001 ? 0 : 1;
}
