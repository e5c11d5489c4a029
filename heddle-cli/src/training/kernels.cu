// The workload that trains the start-up cache: a little of everything that CUDA programs do.
#include <__clang_cuda_builtin_vars.h>

#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE __attribute__((device))
#define SHARED __attribute__((shared))

extern "C" DEVICE int printf(const char *, ...);
extern "C" DEVICE float __nv_erff(float);
extern "C" DEVICE double __nv_pow(double, double);

typedef float Float4 __attribute__((ext_vector_type(4)));
typedef _Float16 Half2 __attribute__((ext_vector_type(2)));

constexpr int TILE = 8;
__attribute__((constant)) float weights[5] = {0.0625f, 0.25f, 0.375f, 0.25f, 0.0625f};
DEVICE unsigned long long total;

static DEVICE int thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <typename T, typename Combine> static DEVICE T reduceWarp(T value, Combine combine) {
  for (int distance = 16; distance > 0; distance /= 2) {
    int bits = __nvvm_shfl_sync_bfly_i32(~0u, __builtin_bit_cast(int, value), distance, 31);
    value = combine(value, __builtin_bit_cast(T, bits));
  }
  return value;
}

KERNEL multiply(const float *__restrict__ a, const float *__restrict__ b, float *c, int n) {
  SHARED float left[TILE][TILE], right[TILE][TILE];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
  float sum = 0;
  for (int k = 0; k < n; k += TILE) {
    left[y][x] = row < n ? a[row * n + k + x] : 0;
    right[y][x] = column < n ? b[(k + y) * n + column] : 0;
    __syncthreads();
    for (int i = 0; i < TILE; i++) sum += left[y][i] * right[i][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

KERNEL __attribute__((launch_bounds(128))) blur(Float4 *pixels, Half2 *preview, int n) {
  for (int i = thread(); i < n; i += gridDim.x * blockDim.x) {
    Float4 sum = 0;
    for (int tap = 0; tap < 5; tap++) sum += weights[tap] * pixels[(i + tap) % n];
    preview[i] = preview[i] * Half2{_Float16(sum.x), _Float16(sum.y / __builtin_sqrtf(sum.w))};
  }
}

KERNEL count(const unsigned char *bytes, unsigned *bins, float *sums, short *flags) {
  int i = thread();
  __atomic_fetch_add(&bins[bytes[i] / 7], 1, __ATOMIC_RELAXED);
  __atomic_fetch_or(&flags[i / 16], 1 << i % 16, __ATOMIC_ACQ_REL);
  unsigned most = reduceWarp<unsigned>(bytes[i], [](unsigned a, unsigned b) { return a > b ? a : b; });
  __atomic_fetch_add(sums, reduceWarp(float(most), [](float a, float b) { return a + b; }), __ATOMIC_RELAXED);
  unsigned expected = 0, lane;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
  while (!__atomic_compare_exchange_n(bins, &expected, lane, true, __ATOMIC_SEQ_CST, __ATOMIC_ACQUIRE)) {}
  __atomic_store_n(&total, __builtin_popcount(__nvvm_vote_ballot_sync(~0u, most > 9)), __ATOMIC_RELEASE);
}

struct Particle {
  double position[3];
  float mass;
  char kind;
  bool alive;
};

struct Force {
  virtual DEVICE double on(Particle particle) const { return particle.mass; }
};

struct Spring : Force {
  DEVICE double on(Particle particle) const override { return -particle.position[particle.kind % 3]; }
};

static __attribute__((noinline)) DEVICE Particle advance(Particle particle, const Force &force) {
  switch (particle.kind) {
    case 0: particle.alive = false; break;
    case 1: particle.mass *= 0.5f; break;
    case 4: __builtin_trap();
    default: particle.position[1] += force.on(particle);
  }
  return particle;
}

KERNEL simulate(Particle *particles, Particle seed, unsigned long long modulus) {
  Force gravity;
  Spring spring;
  int history[16] = {};
  Particle particle = particles[thread()].alive ? particles[thread()] : seed;
  for (int step = 0; step < 20 && particle.alive; step++) {
    particle = advance(particle, step % 2 ? gravity : spring);
    history[int(particle.position[1]) & 15]++;
  }
  particles[thread()] = particle;
  unsigned __int128 square = (unsigned __int128)total * total;
  printf("%d: %f %llu\n", history[particle.kind & 15], particle.mass, (unsigned long long)(square % modulus));
}

#ifdef LIBDEVICE
KERNEL activate(float *values, double *powers) {
  float x = values[thread()];
  values[thread()] = x * __nv_erff(x) + __builtin_sinf(x) * __builtin_expf(-x);
  powers[thread()] = __nv_pow(x, 1.5);
}
#endif
