"""Heddle compiles LLVM IR to NVIDIA's PTX. This package runs the `heddle` command that is on the PATH.

Every function is safe with threads, and in a forked child.
"""

from ._command import CompileError, CompileWarning, library_dir, version
from ._compile import compile, compile_cubin, compile_fatbin
from ._numba import use_with_numba
from ._triton import use_with_triton

__all__ = [
    "CompileError",
    "CompileWarning",
    "compile",
    "compile_cubin",
    "compile_fatbin",
    "library_dir",
    "use_with_numba",
    "use_with_triton",
    "version",
]
