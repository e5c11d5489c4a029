"""Kernels as Numba's users write them, each with its signature."""

import math

from numba import cuda, float32, float64, int32, uint8

TILE = 16
BLOCK = 256


def saxpy(a, x, y):
    i = cuda.grid(1)
    if i < y.size:
        y[i] += a * x[i]


def matmul(a, b, c):
    a_tile = cuda.shared.array((TILE, TILE), float32)
    b_tile = cuda.shared.array((TILE, TILE), float32)
    row, column = cuda.grid(2)
    x, y = cuda.threadIdx.x, cuda.threadIdx.y
    total = float32(0)
    for start in range(0, a.shape[1], TILE):
        a_tile[x, y] = a[row, start + y]
        b_tile[x, y] = b[start + x, column]
        cuda.syncthreads()
        for k in range(TILE):
            total += a_tile[x, k] * b_tile[k, y]
        cuda.syncthreads()
    c[row, column] = total


def block_sum(values, sums):
    partial = cuda.shared.array(BLOCK, float32)
    thread = cuda.threadIdx.x
    partial[thread] = 0
    for i in range(cuda.grid(1), values.size, cuda.gridsize(1)):
        partial[thread] += values[i]
    half = BLOCK // 2
    while half > 0:
        cuda.syncthreads()
        if thread < half:
            partial[thread] += partial[thread + half]
        half //= 2
    if thread == 0:
        sums[cuda.blockIdx.x] = partial[0]


def histogram(values, low, high, counts):
    for i in range(cuda.grid(1), values.size, cuda.gridsize(1)):
        bucket = int32((values[i] - low) / (high - low) * counts.size)
        if 0 <= bucket < counts.size:
            cuda.atomic.add(counts, bucket, 1)


def heat(old, new):
    x, y = cuda.grid(2)
    if 0 < x < old.shape[0] - 1 and 0 < y < old.shape[1] - 1:
        new[x, y] = (old[x - 1, y] + old[x + 1, y] + old[x, y - 1] + old[x, y + 1]) / 4


def mandelbrot(image, limit):
    x, y = cuda.grid(2)
    if x < image.shape[0] and y < image.shape[1]:
        point = complex(3 * x / image.shape[0] - 2, 2 * y / image.shape[1] - 1)
        z, steps = 0j, 0
        while steps < limit and abs(z) < 2:
            z = z * z + point
            steps += 1
        image[x, y] = steps


def option_price(spot, strike, years, rate, volatility, prices):
    i = cuda.grid(1)
    if i < prices.size:
        spread = volatility * math.sqrt(years[i])
        upper = (math.log(spot[i] / strike[i]) + (rate + volatility**2 / 2) * years[i]) / spread
        paid = strike[i] * math.exp(-rate * years[i]) * math.erfc((spread - upper) / math.sqrt(2.0))
        prices[i] = (spot[i] * math.erfc(-upper / math.sqrt(2.0)) - paid) / 2


def distances(points, matrix):
    i, j = cuda.grid(2)
    if i < matrix.shape[0] and j < matrix.shape[1]:
        north = math.sin((points[j, 0] - points[i, 0]) / 2)
        east = math.sin((points[j, 1] - points[i, 1]) / 2)
        chord = north**2 + math.cos(points[i, 0]) * math.cos(points[j, 0]) * east**2
        matrix[i, j] = 2 * math.asin(math.sqrt(chord))


SIGNATURES = {
    saxpy: (float32, float32[::1], float32[::1]),
    matmul: (float32[:, ::1],) * 3,
    block_sum: (float32[::1],) * 2,
    histogram: (float32[::1], float32, float32, int32[::1]),
    heat: (float64[:, ::1],) * 2,
    mandelbrot: (uint8[:, ::1], int32),
    option_price: (float64[::1],) * 3 + (float64, float64, float64[::1]),
    distances: (float32[:, ::1],) * 2,
}
