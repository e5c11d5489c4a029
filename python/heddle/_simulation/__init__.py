"""Puts a simulated GPU under PyTorch, Triton and Numba."""

import importlib
import os
from collections.abc import Sequence
from functools import partial

from .._compile import words
from .gpu import Gpu
from .imports import after_import

_ADAPTERS = {"torch": "torch_cuda", "triton": "triton_driver", "numba.cuda": "numba_driver"}
_INTERPRETERS = ("TRITON_INTERPRET", "NUMBA_ENABLE_CUDASIM")


def simulate(gpu: str, *, options: Sequence[str] = ()) -> None:
    """Runs Triton's and Numba's kernels on the simulator, as a GPU such as "sm_90", for the rest of this process.

    `options` are those of `heddle exec`, one word each. A launch that faults or races raises `KernelError`.
    """
    start(gpu, options)


def refuse_interpreters() -> None:
    """Triton's and Numba's own interpreters would run the kernels, and every check would pass unmade."""
    for variable in _INTERPRETERS:
        value = os.environ.get(variable, "")
        if value.lower() not in ("", "0", "false", "off", "n", "no"):
            raise ValueError(f"{variable}={value} keeps kernels from reaching the simulator; unset it")


def start(name: str, options: Sequence[str]) -> Gpu:
    refuse_interpreters()
    gpu = Gpu([f"--gpu={name}", *words("options", options)])
    os.environ["NUMBA_CUDA_DRIVER"] = str(gpu.library)
    for package, adapter in _ADAPTERS.items():
        after_import(package, partial(_install, adapter, gpu))
    return gpu


def _install(adapter: str, gpu: Gpu) -> None:
    importlib.import_module(f"{__name__}.{adapter}").install(gpu)
