// Threads that work together: reductions, scans and sorts. Blocks have 256 threads.
#include "device.h"

constexpr int THREADS = 256, WARPS = THREADS / WARP;

// Gives every thread of the block the combination of all their values.
template <class Combine> DEVICE float across_block(float x, Combine combine) {
  SHARED float partial[WARPS];
  for (int mask = WARP / 2; mask > 0; mask /= 2) x = combine(x, shuffle_xor(x, mask));
  __syncthreads();
  if (threadIdx.x % WARP == 0) partial[threadIdx.x / WARP] = x;
  __syncthreads();
  x = partial[0];
  for (int i = 1; i < WARPS; i++) x = combine(x, partial[i]);
  return x;
}

DEVICE float block_sum(float x) { return across_block(x, [](float a, float b) { return a + b; }); }

KERNEL reduce_tree(int n, const int *in, i64 *sums) {
  SHARED i64 partial[THREADS];
  i64 sum = 0;
  for (int i = global_x(); i < n; i += grid_threads()) sum += in[i];
  partial[threadIdx.x] = sum;
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}

KERNEL softmax(int width, const float *in, float *out) {
  in += blockIdx.x * width;
  out += blockIdx.x * width;
  float largest = -__builtin_inff(), sum = 0;
  for (int i = threadIdx.x; i < width; i += THREADS) largest = __builtin_fmaxf(largest, in[i]);
  largest = across_block(largest, [](float a, float b) { return __builtin_fmaxf(a, b); });
  for (int i = threadIdx.x; i < width; i += THREADS) sum += fast_exp(in[i] - largest);
  float scale = 1 / block_sum(sum);
  for (int i = threadIdx.x; i < width; i += THREADS) out[i] = fast_exp(in[i] - largest) * scale;
}

struct alignas(16) Halves { _Float16 at[8]; };

KERNEL rms_norm(const Halves *in, const Halves *weights, Halves *out) {
  Halves x = in[global_x()], weight = weights[threadIdx.x];
  float squares = 0;
  for (float value : x.at) squares += value * value;
  float scale = fast_rsqrt(block_sum(squares) / (8 * THREADS) + 1e-5f);
  for (int i = 0; i < 8; i++) x.at[i] = _Float16(x.at[i] * scale) * weight.at[i];
  out[global_x()] = x;
}

KERNEL scan(const int *in, int *out) {
  constexpr int EACH = 4;
  SHARED int totals[WARPS];
  int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
  int items[EACH], own = 0;
  for (int i = 0; i < EACH; i++) items[i] = own += in[global_x() * EACH + i];
  int running = own;
  for (int distance = 1; distance < WARP; distance *= 2) {
    int earlier = shuffle_up(running, distance);
    if (lane >= distance) running += earlier;
  }
  if (lane == WARP - 1) totals[warp] = running;
  __syncthreads();
  for (int i = 0; i < warp; i++) running += totals[i];
  for (int i = 0; i < EACH; i++) out[global_x() * EACH + i] = running - own + items[i];
}

KERNEL bitonic_sort(u32 *keys) {
  SHARED u32 tile[THREADS];
  u32 me = threadIdx.x;
  tile[me] = keys[global_x()];
  for (u32 run = 2; run <= THREADS; run *= 2)
    for (u32 distance = run / 2; distance > 0; distance /= 2) {
      __syncthreads();
      u32 other = me ^ distance;
      if (other < me) continue;
      u32 a = tile[me], b = tile[other];
      if ((a > b) == ((me & run) == 0)) tile[me] = b, tile[other] = a;
    }
  __syncthreads();
  keys[global_x()] = tile[me];
}

// Sorts each block's keys by their low bits, one stable split for each bit.
KERNEL radix_sort(int bits, u32 *keys) {
  SHARED u32 tile[THREADS], zeros[WARPS];
  u32 lane = threadIdx.x % WARP, warp = threadIdx.x / WARP, key = keys[global_x()];
  for (int bit = 0; bit < bits; bit++) {
    bool one = key >> bit & 1;
    u32 votes = __nvvm_vote_ballot_sync(ALL_LANES, !one);
    if (lane == 0) zeros[warp] = __builtin_popcount(votes);
    __syncthreads();
    u32 before = __builtin_popcount(votes & ((1u << lane) - 1)), all = 0;
    for (u32 i = 0; i < WARPS; i++) {
      all += zeros[i];
      if (i < warp) before += zeros[i];
    }
    tile[one ? all + threadIdx.x - before : before] = key;
    __syncthreads();
    key = tile[threadIdx.x];
  }
  keys[global_x()] = key;
}

KERNEL histogram(int n, const u8 *in, u32 *counts) {
  SHARED u32 bins[THREADS];
  bins[threadIdx.x] = 0;
  __syncthreads();
  for (int i = global_x(); i < n; i += grid_threads()) atomic_add(&bins[in[i]], 1u);
  __syncthreads();
  atomic_add(&counts[threadIdx.x], bins[threadIdx.x]);
}

KERNEL narrow_updates(int n, const u16 *places, u8 *flags, u16 *masks) {
  for (int i = global_x(); i < n; i += grid_threads()) {
    __scoped_atomic_fetch_or(&flags[places[i]], u8(1 << i % 8), __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
    __scoped_atomic_fetch_xor(&masks[places[i]], u16(i), __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
    atomic_add(&masks[1024 + places[i]], u16(1));
  }
}
