"""Heddle compiles LLVM IR to NVIDIA's PTX. This package runs the `heddle` command that is on the PATH.

Every function is safe with threads, and all but `simulate` in a forked child.
"""

from ._command import CompileError, CompileWarning, library_dir, version
from ._compile import compile, compile_cubin, compile_fatbin
from ._numba import use_with_numba
from ._simulation import simulate
from ._simulation.gpu import KernelError
from ._triton import use_with_triton

__all__ = [
    "CompileError",
    "CompileWarning",
    "KernelError",
    "compile",
    "compile_cubin",
    "compile_fatbin",
    "library_dir",
    "simulate",
    "use_with_numba",
    "use_with_triton",
    "version",
]
