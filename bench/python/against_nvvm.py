"""Times Heddle's libnvvm.so and NVIDIA's on Numba's modules, with the calls that Numba makes. It needs no GPU."""

import argparse
import ctypes
import os
import statistics
import time
from pathlib import Path
from unittest import mock

from numba import cuda
from numba.cuda.cudadrv import nvvm
from numba_kernels import SIGNATURES

import heddle

TARGET = 5
CUDA = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
LIBDEVICE = (CUDA / "nvvm/libdevice/libdevice.10.bc").read_bytes()


def numba_modules() -> dict[str, list[bytes]]:
    """What Numba would give libNVVM for each kernel."""
    found = {}
    with mock.patch.object(nvvm, "compile_ir", return_value=b"") as compile_ir:
        for kernel, signature in SIGNATURES.items():
            cuda.compile_ptx(kernel, signature, cc=(8, 0))
            found[kernel.__name__] = [nvvm.llvm_replace(text).encode() for text in compile_ir.call_args.args[0]]
    return found


def seconds(library: ctypes.CDLL, modules: list[bytes]) -> float:
    program, size = ctypes.c_void_p(), ctypes.c_size_t()
    options = (ctypes.c_char_p * 1)(b"-arch=compute_80")
    start = time.perf_counter()
    library.nvvmCreateProgram(ctypes.byref(program))
    for module in modules:
        library.nvvmAddModuleToProgram(program, module, ctypes.c_size_t(len(module)), None)
    library.nvvmLazyAddModuleToProgram(program, LIBDEVICE, ctypes.c_size_t(len(LIBDEVICE)), None)
    if result := library.nvvmVerifyProgram(program, 1, options) or library.nvvmCompileProgram(program, 1, options):
        raise RuntimeError(f"{library} fails with result {result}")
    library.nvvmGetCompiledResultSize(program, ctypes.byref(size))
    library.nvvmGetCompiledResult(program, ctypes.create_string_buffer(size.value))
    library.nvvmDestroyProgram(ctypes.byref(program))
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--nvidia", type=Path, default=CUDA / "nvvm/lib64/libnvvm.so", help="NVIDIA's library")
    parser.add_argument("--best", action="store_true", help="take the best time, for a busy machine")
    arguments = parser.parse_args()
    typical = min if arguments.best else statistics.median
    kernels = numba_modules()
    libraries = [ctypes.CDLL(str(path)) for path in (arguments.nvidia, heddle.library_dir() / "libnvvm.so")]

    first = [seconds(library, kernels["saxpy"]) for library in libraries]
    rounds = [
        {name: [seconds(library, modules) for library in libraries] for name, modules in kernels.items()}
        for _ in range(arguments.rounds)
    ]

    print("| Kernel | NVIDIA, ms | Heddle, ms | Speed-up | In the first round |\n|---|--:|--:|--:|--:|")
    ratios, early = [], []
    for name in kernels:
        theirs, mine = (typical(times[name][side] for times in rounds) for side in (0, 1))
        ratios.append(theirs / mine)
        early.append(rounds[0][name][0] / rounds[0][name][1])
        print(f"| {name} | {theirs * 1e3:.1f} | {mine * 1e3:.1f} | {ratios[-1]:.1f}x | {early[-1]:.1f}x |")
    print(f"\nfirst call: NVIDIA {first[0] * 1e3:.0f} ms, Heddle {first[1] * 1e3:.0f} ms")
    mean, early_mean = statistics.geometric_mean(ratios), statistics.geometric_mean(early)
    print(f"nvvm: mean {mean:.1f}x, worst {min(ratios):.1f}x, first round {early_mean:.1f}x (target: {TARGET}x)")


if __name__ == "__main__":
    main()
