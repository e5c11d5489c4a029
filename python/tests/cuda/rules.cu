// Calls that a GPU refuses, and calls that must not wait.
#include <dlfcn.h>
#include <semaphore.h>
#include <unistd.h>

#include "expect.h"

static cudaStream_t first, second;
static cudaEvent_t event;
static char* device;

static int end() {
  cudaGraph_t graph;
  return cudaStreamEndCapture(first, &graph);
}

static void branch() {
  OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
  OK(cudaEventRecord(event, first)), OK(cudaStreamWaitEvent(second, event));
  OK(cudaMemsetAsync(device, 0, 1, second));
}

static void captures() {
  branch();
  EXPECT(end() == cudaErrorStreamCaptureUnjoined);
  branch();
  OK(cudaEventRecord(event, second)), OK(cudaStreamWaitEvent(first, event)), OK(end());
  branch();
  EXPECT(cudaEventQuery(event) == cudaErrorCapturedEvent && end() == cudaErrorStreamCaptureInvalidated);

  OK(cudaEventRecord(event, second)), OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
  EXPECT(cudaStreamWaitEvent(first, event) == cudaErrorStreamCaptureIsolation && end() != cudaSuccess);

  char* more;
  OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
  EXPECT(cudaMalloc(&more, 1) == cudaErrorStreamCaptureUnsupported && end() != cudaSuccess);
  OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeRelaxed));
  OK(cudaMalloc(&more, 1)), OK(cudaFree(more)), OK(end());
}

static int copy_to(cudaPos corner) {
  static char host[3][4][8];
  cudaMemcpy3DParms box = {0, {}, {device, 8, 8, 4}, 0, corner, {host, 8, 8, 4}, {4, 2, 2}, cudaMemcpyDeviceToHost};
  return cudaMemcpy3D(&box);
}

static void boxes() {
  OK(copy_to({4, 2, 1}));
  EXPECT(copy_to({5, 0, 0}) == cudaErrorInvalidValue && copy_to({0, 3, 0}) == cudaErrorInvalidValue);
}

static void waits() {
  static sem_t go;
  char back = 0;
  OK(sem_init(&go, 0, 0)), OK(cudaLaunchHostFunc(first, [](void*) { sem_wait(&go); }, nullptr));
  OK(cudaMemset(device, 7, 1)), OK(cudaMemcpy(device + 1, device, 1, cudaMemcpyDeviceToDevice));
  OK(sem_post(&go)), OK(cudaMemcpy(&back, device + 1, 1, cudaMemcpyDeviceToHost));
  EXPECT(back == 7);
}

__global__ void idle() {}
__global__ void allocates(char* never) {
  if (*never == 99) *(void**)never = malloc(1);
}
__global__ void prints(char* never) {
  if (*never == 99) printf("never\n");
}

__device__ char small[3];
static __device__ short hidden;
__managed__ int shared_with_host;

static void variables() {
  void *one, *other;
  OK(cudaGetSymbolAddress(&one, small)), OK(cudaGetSymbolAddress(&other, hidden));
  EXPECT(((size_t)one | (size_t)other | (size_t)&shared_with_host) % 256 == 0);
}

static void limits() {
  idle<<<1, 1>>>(), OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 20));
  allocates<<<1, 1>>>(device), OK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1 << 20));
  EXPECT(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 2 << 20) == cudaErrorInvalidValue);
  prints<<<1, 1>>>(device), OK(cudaDeviceSetLimit(cudaLimitStackSize, 2048));
  EXPECT(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 2 << 20) == cudaErrorInvalidValue);
  OK(cudaDeviceReset()), OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 2 << 20));
}

static void nap(void*) { usleep(200000); }
static void hang(void*) { pause(); }
__global__ void says() { printf("said\n"); }

// The program ends while a faulty kernel stands behind a host function.
static void leave(const char* how) {
  if (how[0] == 's') OK(cudaLaunchHostFunc(first, nap, nullptr));
  if (how[0] == 'p') OK(cudaLaunchHostFunc(first, hang, nullptr));
  if (how[0] == 'e') OK(cudaLaunchHostFunc(first, [](void*) { exit(7); }, nullptr)), pause();
  allocates<<<1, 1, 0, first>>>(nullptr);
}

// That work is queued only after Heddle has waited at the exit.
static void leave_late() {
  atexit([] { leave("sleeps"); });
  OK(cudaLaunchHostFunc(first, nap, nullptr));
}

extern "C" void get_stuck() { idle<<<1, 1>>>(), OK(cudaLaunchHostFunc(0, hang, nullptr)); }

// A library that is loaded this late gives up its code before Heddle waits.
static void leave_with(const char* library) {
  OK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking)), OK(cudaLaunchHostFunc(second, nap, nullptr));
  says<<<1, 1, 0, second>>>();
  ((void (*)())dlsym(dlopen(library, RTLD_NOW), "get_stuck"))();
}

int main(int count, char** words) {
  OK(cudaStreamCreate(&first)), OK(cudaStreamCreate(&second)), OK(cudaEventCreate(&event)), OK(cudaMalloc(&device, 96));
  if (count == 1) captures(), boxes(), waits(), variables(), limits();
  else if (words[1][0] == '/') leave_with(words[1]);
  else if (words[1][0] == 'l') leave_late();
  else leave(words[1]);
}
