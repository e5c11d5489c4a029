#!/usr/bin/env python3
"""Makes Triton's make_ptx stage use Heddle in place of LLVM's back end, and compiles a kernel. It needs no GPU."""

import sys

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.backends.nvidia import compiler

from heddle_server import Heddle


def use(heddle: Heddle) -> None:
    """Replaces the one call that make_ptx makes to LLVM, and keeps what it does with the result."""

    def translate(ir: str, triple: str, gpu: str, features: str, _flags: list[str], fuse: bool, _object: bool) -> str:
        options = [f"-mtriple={triple}", f"-mcpu={gpu}", f"-mattr={features}", "-nvptx-short-ptr", "-O3"]
        return heddle.compile(ir, *options, f"-fp-contract={'fast' if fuse else 'on'}")

    compiler.llvm.translate_to_asm = translate


@triton.jit
def softmax(values, n, BLOCK: tl.constexpr):
    columns = tl.arange(0, BLOCK)
    row = values + tl.program_id(0) * n + columns
    x = tl.load(row, mask=columns < n, other=-float("inf"))
    powers = tl.exp(x - tl.max(x))
    tl.store(row, powers / tl.sum(powers), mask=columns < n)


if __name__ == "__main__":
    with Heddle(*sys.argv[1:]) as server:
        use(server)
        signature = {"values": "*fp32", "n": "i32", "BLOCK": "constexpr"}
        source = triton.compiler.ASTSource(softmax, signature, constexprs={"BLOCK": 1024})
        kernel = triton.compile(source, target=GPUTarget("cuda", 80, 32))
        print(kernel.asm["ptx"])
