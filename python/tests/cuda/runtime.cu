// The runtime's calls. The first argument names the scene to play.
#include <cooperative_groups.h>
#include <cuda_occupancy.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

#include "expect.h"

__constant__ int step = 1;
__device__ int sum;

__global__ void add(int* values) { atomicAdd(values + threadIdx.x, step); }
__global__ void race(int* value) { *value = threadIdx.x; }
__global__ void greet(char letter, short small, float real, double wide) { printf("%c %d %g %g\n", letter, small, real, wide); }

__global__ void __launch_bounds__(256) tiled(int* out) {
  __shared__ volatile int tile[1000];
  tile[threadIdx.x] = 1;
  *out = tile[0];
}

// Every block reads what the last one wrote.
__global__ void together(int* values) {
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == 0) *values = 3;
  cooperative_groups::this_grid().sync();
  atomicAdd(&sum, *values);
}

static int* managed(int count) {
  int* values;
  OK(cudaMallocManaged(&values, count * sizeof(int)));
  return values;
}

static void device() {
  cudaDeviceProp gpu;
  int value;
  OK(cudaGetDeviceProperties(&gpu, 0));
#define SAME(field, attribute) OK(cudaDeviceGetAttribute(&value, cudaDevAttr##attribute, 0)), EXPECT(value == (long)gpu.field)
  SAME(maxGridSize[2], MaxGridDimZ), SAME(totalConstMem, TotalConstantMemory), SAME(l2CacheSize, L2CacheSize);
  SAME(multiProcessorCount, MultiProcessorCount), SAME(cooperativeLaunch, CooperativeLaunch);
  SAME(clusterLaunch, ClusterLaunch), SAME(memoryPoolsSupported, MemoryPoolsSupported);
  SAME(sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin), SAME(managedMemory, ManagedMemory);
  SAME(maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor), SAME(hostNumaId, HostNumaId);

  // NVIDIA's own calculator is the reference.
  cudaFuncAttributes kernel;
  OK(cudaFuncSetAttribute(tiled, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  OK(cudaFuncGetAttributes(&kernel, tiled));
  EXPECT(kernel.sharedSizeBytes == 4000 && kernel.maxThreadsPerBlock == 256 && kernel.ptxVersion == 80);
  cudaOccDeviceProp limits(gpu);
  cudaOccFuncAttributes needs(kernel);
  cudaOccDeviceState state;
  for (int threads = 1; threads <= 256; threads += 51) {
    for (int shared = 0; shared < 70000; shared += 3331) {
      cudaOccResult wanted;
      OK(cudaOccMaxActiveBlocksPerMultiprocessor(&wanted, &limits, &needs, &state, threads, shared));
      OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&value, tiled, threads, shared));
      EXPECT(value == wanted.activeBlocksPerMultiprocessor);
    }
  }
  printf("sm_%d%d\n", gpu.major, gpu.minor);
}

static void memory() {
  char host[4][3][5] = {}, back[2][2][2];
  for (size_t i = 0; i < sizeof host; i++) ((char*)host)[i] = i;
  cudaPitchedPtr box;
  OK(cudaMalloc3D(&box, {7, 4, 3}));
  OK(cudaMemset3D(box, 99, {7, 4, 3}));
  cudaMemcpy3DParms in = {0, {1, 1, 2}, {host, 5, 5, 3}, 0, {2, 0, 1}, box, {1, 2, 2}, cudaMemcpyHostToDevice};
  cudaMemcpy3DParms out = {0, {2, 0, 1}, box, 0, {}, {back, 2, 2, 2}, {2, 2, 2}, cudaMemcpyDefault};
  OK(cudaMemcpy3D(&in));
  OK(cudaMemcpy3DAsync(&out));
  EXPECT(back[0][0][0] == host[2][1][1] && back[1][1][0] == host[3][2][1] && back[1][1][1] == 99);

  int own[2] = {5, 6}, *pinned;
  cudaPointerAttributes kind;
  OK(cudaMallocHost(&pinned, 8));
  OK(cudaHostRegister(own, sizeof own, 0));
  EXPECT(cudaHostRegister(own + 1, 4, 0) == cudaErrorHostMemoryAlreadyRegistered);
  add<<<1, 2>>>(own);
  OK(cudaHostUnregister(own));
  EXPECT(own[0] == 6 && own[1] == 7);
  const void* pointers[] = {own, pinned + 1, box.ptr, managed(1)};
  for (int type = 0; type < 4; type++) OK(cudaPointerGetAttributes(&kind, pointers[type])), EXPECT(kind.type == type);

  EXPECT(cudaMemcpy2D(box.ptr, 4, host, 5, 5, 2, cudaMemcpyDefault) == cudaErrorInvalidPitchValue);
  EXPECT(cudaMemcpy(own, host, 4, cudaMemcpyHostToDevice) == cudaErrorInvalidValue);
  EXPECT(cudaMemset(pinned, 0, 9) == cudaErrorInvalidValue && cudaFree(pinned) == cudaErrorInvalidValue);
  EXPECT(cudaMemcpyToSymbol(step, own, 8) == cudaErrorInvalidValue);
  EXPECT(cudaMemcpyToSymbol(own, own, 4) == cudaErrorInvalidSymbol);
  OK(cudaFree(box.ptr));
  EXPECT(cudaFree(box.ptr) && cudaMemcpy(own, box.ptr, 4, cudaMemcpyDefault) == cudaErrorInvalidValue);
  EXPECT(cudaMalloc(&pinned, 1ull << 50) == cudaErrorMemoryAllocation);
  EXPECT(!strcmp(cudaGetErrorString(cudaGetLastError()), "out of memory") && !cudaPeekAtLastError());
}

static void streams() {
  static sem_t gate;
  sem_init(&gate, 0, 0);
  int* values = managed(2);
  cudaStream_t held, follows, apart;
  cudaEvent_t event;
  float millis;
  OK(cudaStreamCreate(&held)), OK(cudaEventCreate(&event));
  OK(cudaStreamCreateWithFlags(&follows, cudaStreamNonBlocking));
  OK(cudaStreamCreateWithPriority(&apart, cudaStreamNonBlocking, -1));
  OK(cudaLaunchHostFunc(held, [](void*) { sem_wait(&gate); }, 0));
  OK(cudaEventRecord(event, held)), OK(cudaStreamWaitEvent(follows, event));
  add<<<1, 1, 0, follows>>>(values);
  add<<<1, 1, 0, cudaStreamLegacy>>>(values);
  add<<<1, 1, 0, apart>>>(values + 1);
  OK(cudaStreamSynchronize(apart));
  EXPECT(values[0] == 0 && values[1] == 1 && cudaStreamQuery(follows) == cudaErrorNotReady);
  EXPECT(cudaEventElapsedTime(&millis, event, event) == cudaErrorNotReady && !cudaGetLastError());
  sem_post(&gate);
  OK(cudaDeviceSynchronize());
  EXPECT(values[0] == 2 && cudaEventQuery(event) == cudaSuccess);

  cudaGraph_t graph;
  cudaGraphExec_t ready;
  OK(cudaStreamBeginCapture(held, cudaStreamCaptureModeGlobal));
  OK(cudaEventRecord(event, held)), OK(cudaStreamWaitEvent(apart, event));
  add<<<1, 1, 0, apart>>>(values);
  OK(cudaEventRecord(event, apart)), OK(cudaStreamWaitEvent(held, event));
  OK(cudaStreamEndCapture(held, &graph)), OK(cudaGraphInstantiate(&ready, graph));
  EXPECT(values[0] == 2);
  OK(cudaGraphLaunch(ready, held)), OK(cudaGraphLaunch(ready, held)), OK(cudaStreamSynchronize(held));
  EXPECT(values[0] == 4);
  OK(cudaStreamDestroy(held));
  EXPECT(cudaStreamSynchronize(held) == cudaErrorInvalidResourceHandle);
}

static void threads() {
  int* values = managed(32);
  pthread_t all[4];
  EXPECT(cudaSetDevice(1) == cudaErrorInvalidDevice);
  auto work = [](void* values) -> void* {
    for (int i = 0; i < 25; i++) add<<<2, 32, 0, cudaStreamPerThread>>>((int*)values);
    OK(cudaStreamSynchronize(cudaStreamPerThread)), OK(cudaGetLastError());
    return nullptr;
  };
  for (pthread_t& thread : all) OK(pthread_create(&thread, nullptr, work, values));
  for (pthread_t thread : all) OK(pthread_join(thread, nullptr));
  EXPECT(values[31] == 200 && cudaGetLastError() == cudaErrorInvalidDevice);
}

static void cooperative() {
  int *values = managed(1), total;
  void* arguments[] = {&values};
  EXPECT(cudaLaunchCooperativeKernel((void*)together, 100000, 32, arguments) == cudaErrorCooperativeLaunchTooLarge);
  OK(cudaLaunchCooperativeKernel((void*)together, 20, 64, arguments));
  OK(cudaMemcpyFromSymbol(&total, sum, 4));
  EXPECT(total == 20 * 64 * 3);
}

static void prints() {
  puts("before");
  greet<<<1, 1>>>('x', -2, 1.5f, 1e100);
  puts("meanwhile");
  OK(cudaDeviceSynchronize());
  puts("after");
}

static void sticky() {
  int *values = managed(1), two = 2;
  OK(cudaMemcpyToSymbol(step, &two, 4));
  add<<<1, 2>>>(values);
  OK(cudaGetLastError());
  EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress && cudaGetLastError() == cudaErrorIllegalAddress);
  EXPECT(cudaMalloc(&values, 4) == cudaErrorIllegalAddress);
  OK(cudaDeviceReset());
  add<<<1, 1>>>(values = managed(1));
  OK(cudaDeviceSynchronize());
  printf("%d\n", *values);
}

static void races() {
  for (int i = 0; i < 3; i++) race<<<1, 64>>>(managed(1));
  OK(cudaDeviceSynchronize());
}

static void forks() {
  int status = 1;
  if (fork() == 0) exit(cudaFree(managed(1)));
  wait(&status);
  OK(status), OK(cudaFree(managed(1)));
}

static void pageable() {
  int on_stack = 4;
  add<<<1, 1>>>(&on_stack);
  cudaDeviceSynchronize();
  printf("%d\n", on_stack);
}

static void textures() {
  cudaArray_t array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<short2>();
  EXPECT(format.y == 16 && cudaMallocArray(&array, &format, 8, 8) == cudaErrorNotSupported);
}

int main(int, char** words) {
#define SCENE(name) if (!strcmp(words[1], #name)) return name(), 0
  SCENE(device); SCENE(memory); SCENE(streams); SCENE(threads); SCENE(cooperative); SCENE(prints);
  SCENE(sticky); SCENE(races); SCENE(forks); SCENE(pageable); SCENE(textures);
  return 3;
}
