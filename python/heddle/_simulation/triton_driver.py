"""Triton's own CUDA driver, on Heddle's libcuda.so.1."""

import functools
import os
import signal
import threading
from collections.abc import Callable, Sequence
from typing import Any

import torch
from triton._C.libtriton import ir, nvidia
from triton.backends.nvidia import compiler, driver

from .._triton import use_with_triton
from .gpu import Gpu


def install(gpu: Gpu) -> None:
    use_with_triton()
    _stop_at_ptx()
    _guard_passes()

    class Launcher(driver.CudaLauncher):
        def __call__(self, *args: object) -> None:
            # Another thread may have compiled the kernel, and only the main one can do this.
            _take_back_interrupts()
            with gpu.checked():
                super().__call__(*args)

    driver.libcuda_dirs = lambda: [str(gpu.library.parent)]
    # Triton builds a launcher in C for each signature, and optimising it takes longer than most tests.
    # Its conda package, unlike its wheel, has no cuda.h.
    flags = ["-O0", "-idirafter", f"{os.environ.get('CUDA_HOME', '/usr/local/cuda')}/include"]
    driver.compile_module_from_src = functools.partial(driver.compile_module_from_src, ccflags=flags)
    driver.CudaLauncher = Launcher
    driver.CudaDriver.get_current_stream = property(lambda _: lambda _device: 0, lambda *_: None)
    driver.CudaDriver.get_benchmarker = lambda _: _run_once
    driver.CudaDriver.get_empty_cache_for_benchmark = lambda _: torch.empty(0)
    nvidia.cublas.CublasLt = _Cublas


def _stop_at_ptx() -> None:
    """The simulator takes PTX where a GPU takes a cubin."""
    stock_hash = compiler.CUDABackend.hash
    compiler.CUDABackend.hash = lambda backend: f"{stock_hash(backend)}-simulated"
    compiler.CUDABackend.make_cubin = lambda _backend, ptx, *_: ptx.encode()


def _guard_passes() -> None:
    """Ctrl-C may come long before the first launch, as the rest of the compilation takes seconds."""
    stock_run = ir.pass_manager.run

    def run(*args: object, **kwargs: object) -> None:
        try:
            stock_run(*args, **kwargs)
        finally:
            _take_back_interrupts()

    ir.pass_manager.run = run


def _take_back_interrupts() -> None:
    """Triton's first passes give Ctrl-C to LLVM, which on getting it would take the JVM's signals."""
    handler = signal.getsignal(signal.SIGINT)
    if handler is not None and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, handler)


def _run_once(launch: Callable[[], None], *, quantiles: Sequence[float], **_: object) -> list[float]:
    """Checks a configuration for the autotuner. All tie, so it takes the first that fits the GPU, in every run."""
    launch()
    return [1.0] * len(quantiles)


class _Cublas:
    """Triton's binding of cuBLAS, which tests take their references from. It needs a GPU, so PyTorch computes them."""

    def __init__(self, workspace: object) -> None:
        pass

    def matmul(self, a: Any, b: Any, out: Any) -> None:
        out.copy_(a.float() @ b.float().T)

    def gemm(self, a: Any, b: Any, c: Any, out: Any, alpha: float, beta: float) -> None:
        out.copy_(torch.addmm(c.float(), a.float(), b.float().T, alpha=alpha, beta=beta))
