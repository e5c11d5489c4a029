static __device__ int own = 3;

__device__ int scale(int value) { return value * own++; }
