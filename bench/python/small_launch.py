"""Times a launch of 128 threads on the simulator, from Triton and from Numba, with all that Python does for it."""

import statistics
import time
from collections.abc import Callable

import numpy
import torch
import triton
import triton.language as tl

import heddle

TARGET_SECONDS = 1e-3
LAUNCHES = 2000


@triton.jit
def increment(values):
    places = values + tl.arange(0, 128)
    tl.store(places, tl.load(places) + 1)


def triton_launch() -> Callable[[], object]:
    values = torch.zeros(128, device="cuda")
    return lambda: increment[(1,)](values)


def numba_launch() -> Callable[[], object]:
    from numba import config, cuda

    @cuda.jit
    def increment(values):
        values[cuda.threadIdx.x] += 1

    config.CUDA_LOW_OCCUPANCY_WARNINGS = False
    values = cuda.to_device(numpy.zeros(128, numpy.float32))
    return lambda: increment[1, 128](values)


def seconds(launch: Callable[[], object]) -> float:
    start = time.perf_counter()
    launch()
    return time.perf_counter() - start


def main() -> None:
    heddle.simulate("sm_90")
    medians = []
    for name, launch in ("Triton", triton_launch()), ("Numba", numba_launch()):
        launch()
        times = [seconds(launch) for _ in range(LAUNCHES)]
        medians.append(statistics.median(times))
        print(f"{name}: {medians[-1] * 1e3:.2f} ms, and {statistics.median(times[:20]) * 1e3:.2f} ms over the first 20")
    print(f"launch: worst median {max(medians) * 1e3:.2f} ms (target: {TARGET_SECONDS * 1e3:.0f})")


if __name__ == "__main__":
    main()
