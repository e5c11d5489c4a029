"""Puts Heddle under Triton's NVIDIA back end."""

import os
from contextvars import ContextVar
from typing import Any

from ._command import version
from ._compile import compile

# Triton's call to its code generator lacks what the linker needs, so that travels beside it.
_kernel_options: ContextVar[list[str]] = ContextVar("heddle_kernel_options")


class _HeddleAsLlvm:
    """Stands in for the module `llvm` in Triton's back end. LLVM only prints the IR, and Heddle does the rest."""

    def __init__(self, llvm: object) -> None:
        self._llvm = llvm

    def __getattr__(self, name: str) -> object:
        return getattr(self._llvm, name)

    def link_extern_libs(self, *_: object) -> None:
        """Left until `translate_to_asm`."""

    def optimize_module(self, *_: object) -> None:
        """Left until `translate_to_asm`."""

    def translate_to_asm(self, ir: str, triple: str, gpu: str, *_: object) -> str:
        return compile(ir, gpu=gpu, options=[f"-mtriple={triple}", *_kernel_options.get()])


def use_with_triton() -> None:
    """Makes Heddle Triton's linker, optimiser and code generator for NVIDIA GPUs, for the rest of this process."""
    from triton.backends.nvidia import compiler

    if isinstance(compiler.llvm, _HeddleAsLlvm):
        return
    identity = f"heddle-{version()}"
    stock_hash, stock_make_ptx = compiler.CUDABackend.hash, compiler.CUDABackend.make_ptx

    def cache_key(backend: object) -> str:
        return f"{stock_hash(backend)}-{identity}-{os.environ.get('HEDDLE_FLAGS', '')}"

    def make_ptx(backend: Any, ir: str, metadata: object, options: object, capability: int) -> object:
        # Triton asks LLVM for at most PTX 8.6, which lacks the newer GPUs, and later writes this version over it.
        ptx_version = compiler.get_ptx_version_from_options(options, backend.target.arch)
        _kernel_options.set(_options(options, ptx_version))
        return stock_make_ptx(backend, ir, metadata, options, capability)

    compiler.llvm = _HeddleAsLlvm(compiler.llvm)
    compiler.CUDABackend.hash = cache_key
    compiler.CUDABackend.make_ptx = make_ptx


def _options(options: Any, ptx_version: int) -> list[str]:
    return [
        "-O3",
        "--optimized-input=false",
        "-nvptx-short-ptr",
        f"-mattr=+ptx{ptx_version}",
        f"-fp-contract={'fast' if options.enable_fp_fusion else 'on'}",
        # tl.sqrt is the fast root, and tl.sqrt_rn the rounded one.
        "-nvvm-reflect-add=__CUDA_PREC_SQRT=0",
        *(f"--{'libdevice' if name == 'libdevice' else 'link'}={path}" for name, path in options.extern_libs),
    ]
