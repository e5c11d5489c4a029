// What users of LLVM's back end complain about.
#include "device.h"

struct alignas(16) Record { u32 words[128]; };

KERNEL copy_large(const int *order, const Record *in, Record *out) { out[global_x()] = in[order[global_x()]]; }

KERNEL clear_large(Record *records) { records[global_x()] = {}; }

// The compiler knows neither the lengths nor the alignment.
KERNEL copy_run_time(int pitch, const int *lengths, const u8 *in, u8 *out) {
  __builtin_memcpy(out + global_x() * pitch, in + global_x() * pitch, lengths[global_x()]);
}

KERNEL fill_run_time(int pitch, const int *lengths, u8 *out) {
  __builtin_memset(out + global_x() * pitch, global_x(), lengths[global_x()]);
}

struct Table { float knots[64]; };

DEVICE const float *segment(const Table &table, int i) { return i < 62 ? &table.knots[i] : &table.knots[62]; }

DEVICE float interpolate(Table table, float x) {
  const float *knot = segment(table, int(x));
  return knot[0] + (x - int(x)) * (knot[1] - knot[0]);
}

KERNEL index_argument(Table rising, Table falling, float *values) {
  float x = values[global_x()];
  values[global_x()] = interpolate(x < 0 ? falling : rising, __builtin_fabsf(x));
}

KERNEL divide_128(const u128 *dividends, const u64 *divisors, u128 *results) {
  u128 a = dividends[global_x()], b = divisors[global_x()] | 1;
  results[global_x()] = a / b + a % (b << 20);
}

// Each thread claims the free 16-bit slots in its part of a table.
KERNEL narrow_atomics(int n, u16 *slots, u32 *claimed) {
  u32 count = 0;
  for (int i = global_x(); i < n; i += grid_threads()) {
    u16 free = 0;
    count += __scoped_atomic_compare_exchange_n(&slots[i], &free, u16(global_x() + 1), false, __ATOMIC_RELAXED,
                                                __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  }
  claimed[global_x()] = count;
}

DEVICE float *rounded_up(u8 *p) { return (float *)((u64(p) + 15) & ~u64(15)); }

// Stages rows in a pool of bytes. They move as vectors if the compiler still knows that the tile is shared memory.
KERNEL rounded_pointer(int rows, u8 *workspace) {
  SHARED u8 pool[64 * 16 + 16];
  float *tile = rounded_up(pool), *data = rounded_up(workspace + 1);
  for (int row = 0; row < rows; row++) {
    float *own = data + (row * grid_threads() + global_x()) * 4;
    for (int i = 0; i < 4; i++) tile[threadIdx.x * 4 + i] = own[i];
    __syncthreads();
    for (int i = 0; i < 4; i++) own[i] = tile[(threadIdx.x ^ 1) * 4 + i];
    __syncthreads();
  }
}
