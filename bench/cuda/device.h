// The little of CUDA that the kernels need, so that clang compiles them without the toolkit.
#pragma once
#include <__clang_cuda_builtin_vars.h>

#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE static inline __attribute__((device))
#define SHARED __attribute__((shared))

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef long long i64;
typedef unsigned __int128 u128;

constexpr int WARP = 32;
constexpr u32 ALL_LANES = ~0u;

DEVICE int global_x() { return blockIdx.x * blockDim.x + threadIdx.x; }
DEVICE int global_y() { return blockIdx.y * blockDim.y + threadIdx.y; }
DEVICE int grid_threads() { return gridDim.x * blockDim.x; }

DEVICE float shuffle_xor(float x, int mask) { return __nvvm_shfl_sync_bfly_f32(ALL_LANES, x, mask, WARP - 1); }
DEVICE int shuffle_up(int x, int distance) { return __nvvm_shfl_sync_up_i32(ALL_LANES, x, distance, 0); }
DEVICE float fast_exp(float x) { return __nvvm_ex2_approx_f(x * 1.44269504f); }
DEVICE float fast_rsqrt(float x) { return __nvvm_rsqrt_approx_f(x); }

template <class T> DEVICE T min(T a, T b) { return b < a ? b : a; }
template <class T> DEVICE T max(T a, T b) { return a < b ? b : a; }
template <class T> DEVICE T atomic_add(T *p, T x) {
  return __scoped_atomic_fetch_add(p, x, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

struct Vec3 { float x, y, z; };
DEVICE Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
DEVICE Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
DEVICE Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
DEVICE float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
