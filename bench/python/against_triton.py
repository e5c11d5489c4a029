"""Times whole Triton compilations, ptxas included, with Heddle and without. It needs no GPU."""

import argparse
import os
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import heddle

TARGET = 0.7


def seconds(kernel: str, capability: int) -> float:
    import triton
    from triton.backends.compiler import GPUTarget
    from triton_kernels import SOURCES

    start = time.perf_counter()
    triton.compile(SOURCES[kernel], target=GPUTarget("cuda", capability, 32))
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--gpus", type=int, nargs="+", default=[80, 90, 100], metavar="CAPABILITY")
    parser.add_argument("--best", action="store_true", help="take the best time, for a busy machine")
    arguments = parser.parse_args()
    typical = min if arguments.best else statistics.median
    cases = [(kernel, gpu) for kernel in ("matmul", "matmul, odd sizes", "attention") for gpu in arguments.gpus]

    spawn = get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as cache,
        ProcessPoolExecutor(1, spawn) as stock,
        ProcessPoolExecutor(1, spawn, heddle.use_with_triton) as ours,
    ):
        os.environ.update(TRITON_CACHE_DIR=cache, TRITON_ALWAYS_COMPILE="1")

        def both(case: tuple[str, int]) -> list[float]:
            return [process.submit(seconds, *case).result() for process in (stock, ours)]

        first = both(cases[0])
        rounds = [[both(case) for case in cases] for _ in range(arguments.rounds)]

    print("| Kernel | GPU | Triton, ms | With Heddle, ms | Ratio |\n|---|---|--:|--:|--:|")
    ratios = []
    for i, (kernel, gpu) in enumerate(cases):
        theirs, mine = (typical(times[i][side] for times in rounds) for side in (0, 1))
        ratios.append(mine / theirs)
        print(f"| {kernel} | sm_{gpu} | {theirs * 1e3:.0f} | {mine * 1e3:.0f} | {ratios[-1]:.2f} |")
    print(f"\nfirst compilation: {first[0] * 1e3:.0f} ms, with Heddle {first[1] * 1e3:.0f} ms")
    print(f"triton: mean {statistics.geometric_mean(ratios):.2f}, worst {max(ratios):.2f} (target: {TARGET})")


if __name__ == "__main__":
    main()
