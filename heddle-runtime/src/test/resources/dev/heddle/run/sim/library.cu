// CUDA's own libraries at work in one block of 64 threads. Every result is asserted.
#include <cassert>
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>
#include <cuda/barrier>
#include <cuda_fp16.h>
#include <mma.h>

namespace cg = cooperative_groups;
using namespace nvcuda::wmma;

__device__ volatile float half_way = 0.5f;
__device__ __align__(16) int numbers[64];

__device__ void arithmetic() {
  assert(fabs(sin(asin(double(half_way))) - 0.5) < 1e-15);
  assert(fabsf(expf(logf(half_way)) - 0.5f) < 1e-6f);
  assert(float(hsqrt(__half(half_way) * __half(8.0f))) == 2.0f);
}

__device__ void groups(cg::thread_block block, int thread) {
  assert(cg::reduce(cg::tiled_partition<8>(block), 1, cg::plus<int>()) == 8);
  if (thread % 3 == 0) assert(cg::coalesced_threads().size() == 11);
}

__device__ void copies(cg::thread_block block, int thread) {
  __shared__ int reversed[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  numbers[thread] = thread;
  if (thread == 0) init(&barrier, 64);
  block.sync();
  cuda::memcpy_async(&reversed[thread], &numbers[63 - thread], cuda::aligned_size_t<4>(4), barrier);
  barrier.arrive_and_wait();
  assert(reversed[63 - thread] == thread);
}

__device__ void matrices(cg::thread_block block, int thread) {
  __shared__ __align__(32) half a[16 * 32], b[16 * 16];
  __shared__ __align__(32) float c[32 * 8];
  for (int i = thread; i < 16 * 32; i += 64) a[i] = i % 7;
  for (int i = thread; i < 16 * 16; i += 64) b[i] = i % 5;
  block.sync();
  if (thread < 32) {
    fragment<matrix_a, 32, 8, 16, half, col_major> left;
    fragment<matrix_b, 32, 8, 16, half, row_major> right;
    fragment<accumulator, 32, 8, 16, float> sums;
    fill_fragment(sums, 1.0f);
    load_matrix_sync(left, a, 32);
    load_matrix_sync(right, b, 16);
    mma_sync(sums, left, right, sums);
    store_matrix_sync(c, sums, 8, mem_row_major);
  }
  block.sync();
  for (int i = thread; i < 32 * 8; i += 64) {
    float sum = 1;
    for (int k = 0; k < 16; k++) sum += (k * 32 + i / 8) % 7 * ((k * 16 + i % 8) % 5);
    assert(c[i] == sum);
  }
}

extern "C" __global__ void test() {
  cg::thread_block block = cg::this_thread_block();
  int thread = block.thread_rank();
  arithmetic();
  groups(block, thread);
  copies(block, thread);
  matrices(block, thread);
  if (thread == 0) printf("%s\n", "done");
}
