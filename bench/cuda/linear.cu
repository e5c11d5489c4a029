// Dense and sparse linear algebra, and stencils.
#include "device.h"

KERNEL saxpy(int n, float a, const float *x, float *y) {
  for (int i = global_x(); i < n; i += grid_threads()) y[i] += a * x[i];
}

KERNEL matmul_naive(int n, const float *a, const float *b, float *c) {
  int row = global_y(), column = global_x();
  if (row >= n || column >= n) return;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

// An 8x8 block computes a 32x32 tile, with 4x4 sums in each thread's registers.
KERNEL matmul_tiled(int n, const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c) {
  constexpr int TILE = 32, DEPTH = 8, EACH = 4;
  SHARED float left[DEPTH][TILE], right[DEPTH][TILE];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * TILE + y * EACH, column = blockIdx.x * TILE + x * EACH;
  float sums[EACH][EACH] = {};
  for (int first = 0; first < n; first += DEPTH) {
    for (int i = 0; i < EACH; i++) {
      left[x][y * EACH + i] = a[(row + i) * n + first + x];
      right[y][x * EACH + i] = b[(first + y) * n + column + i];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < DEPTH; k++)
      for (int i = 0; i < EACH; i++)
        for (int j = 0; j < EACH; j++) sums[i][j] += left[k][y * EACH + i] * right[k][x * EACH + j];
    __syncthreads();
  }
  for (int i = 0; i < EACH; i++)
    for (int j = 0; j < EACH; j++) c[(row + i) * n + column + j] = sums[i][j];
}

KERNEL transpose(int width, int height, const float *in, float *out) {
  SHARED float tile[32][33];
  int x = blockIdx.x * 32, y = blockIdx.y * 32;
  for (int i = 0; i < 32; i += 8)
    tile[threadIdx.y + i][threadIdx.x] = in[(y + threadIdx.y + i) * width + x + threadIdx.x];
  __syncthreads();
  for (int i = 0; i < 32; i += 8)
    out[(x + threadIdx.y + i) * height + y + threadIdx.x] = tile[threadIdx.x][threadIdx.y + i];
}

KERNEL sparse_multiply(int rows, const int *starts, const int *columns, const double *values, const double *x, double *y) {
  int row = global_x();
  if (row >= rows) return;
  double sum = 0;
  for (int i = starts[row]; i < starts[row + 1]; i++) sum += values[i] * x[columns[i]];
  y[row] = sum;
}

KERNEL heat_3d(int n, const float *__restrict__ in, float *__restrict__ out) {
  int x = global_x(), y = global_y();
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  for (int z = 1; z < n - 1; z++) {
    int at = (z * n + y) * n + x;
    float around = in[at - 1] + in[at + 1] + in[at - n] + in[at + n] + in[at - n * n] + in[at + n * n];
    out[at] = 0.4f * in[at] + 0.1f * around;
  }
}

KERNEL blur(int width, int height, const u8 *in, u8 *out) {
  const int weights[5] = {1, 4, 6, 4, 1};
  int x = global_x(), y = global_y();
  if (x >= width || y >= height) return;
  int sum = 0;
  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++) {
      int row = min(max(y + dy, 0), height - 1), column = min(max(x + dx, 0), width - 1);
      sum += weights[dy + 2] * weights[dx + 2] * in[row * width + column];
    }
  out[y * width + x] = (sum + 128) / 256;
}
