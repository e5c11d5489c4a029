"""Times whole CUDA compilations, host code and ptxas included: clang alone, and under heddle cc."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CUDA = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
HEDDLE = [str(ROOT / "bin/heddle"), "cc", "--relaxed-atomicrmw"]
LAUNCHERS = {"clang": [], "heddle cc": HEDDLE, "with --optimize": [*HEDDLE, "--optimize"]}


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--clang", default="clang++-22")
    parser.add_argument("sources", nargs="*", type=Path)
    arguments = parser.parse_args()

    print(f"| Source | {' | '.join(f'{name}, s' for name in LAUNCHERS)} |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        # clang includes this header of cuRAND, which a small toolkit lacks.
        Path(folder, "curand_mtgp32_kernel.h").touch()
        clang = [arguments.clang, f"--cuda-path={CUDA}", "--offload-arch=sm_80", "-O3", "-w", "-c"]
        clang += [f"-I{CUDA}/include/cccl", f"-idirafter{folder}", "-o", f"{folder}/out.o"]
        for source in arguments.sources or [ROOT / "examples/cmake/factor.cu", ROOT / "bench/builds/cub.cu"]:
            commands = [[*launcher, *clang, str(source)] for launcher in LAUNCHERS.values()]
            rounds = [[seconds(command) for command in commands] for _ in range(arguments.rounds)]
            medians = (f"{statistics.median(times):.2f}" for times in zip(*rounds, strict=True))
            print(f"| {source.name} | {' | '.join(medians)} |")


if __name__ == "__main__":
    main()
