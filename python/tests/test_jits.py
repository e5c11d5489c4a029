"""Triton and Numba, each in a process of its own, because Heddle stays under them for good."""

import importlib.util
import os
from collections.abc import Callable

import pytest

Python = Callable[[str], str]


def needs(package: str) -> pytest.MarkDecorator:
    missing = importlib.util.find_spec(package) is None and "CI" not in os.environ
    return pytest.mark.skipif(missing, reason=f"{package} is not installed")


TRITON = """
import heddle, triton, triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.language.extra import libdevice

@triton.jit
def kernel(x):
    places = x + tl.arange(0, 64)[:, None] * 64 + tl.arange(0, 64)[None, :]
    tile = tl.load(places)
    tl.store(places, libdevice.erf(tl.sqrt(tl.dot(tile, tile))) * 3 + 1)

def build(capability, **options):
    source = triton.compiler.ASTSource(kernel, {"x": "*fp16"})
    return triton.compile(source, target=GPUTarget("cuda", capability, 32), options=options).asm
"""


@needs("triton")
def test_triton_reaches_a_cubin_on_each_generation(python: Python) -> None:
    program = """
heddle.use_with_triton()
for capability in 75, 80, 89, 90, 100, 103, 110, 120, 121:
    code = build(capability)
    assert "Heddle" in code["ptx"] and f".target sm_{capability}" in code["ptx"]
    assert "__nv_erff" in code["llir"] and "__nv_erff" not in code["ptx"]
    print(code["cubin"][1:4].decode())
"""
    assert python(TRITON + program) == "ELF\n" * 9


@needs("triton")
def test_triton_keeps_its_arithmetic_and_tells_the_back_ends_apart(python: Python) -> None:
    program = """
def facts(ptx):
    return "Heddle" in ptx, "sqrt.approx.ftz" in ptx, "mul.rn.f32" in ptx
print(*facts(build(80, enable_fp_fusion=False)["ptx"]))
heddle.use_with_triton()
heddle.use_with_triton()
print(*facts(build(80, enable_fp_fusion=False)["ptx"]))
"""
    assert python(TRITON + program) == "False True True\nTrue True True\n"


@needs("numba")
def test_numba(python: Python) -> None:
    program = """
import heddle, math
from numba import cuda, float32

def kernel(x):
    x[cuda.grid(1)] = math.exp(x[0]) / x[1]

heddle.use_with_numba()
for fast in False, True:
    ptx, _ = cuda.compile_ptx(kernel, (float32[::1],), cc=(8, 0), fastmath=fast, lineinfo=True)
    print("Heddle" in ptx, ".loc" in ptx, "__nv_" in ptx, "div.rn" in ptx)
    heddle.use_with_numba()
"""
    assert python(program) == "True True False True\nTrue True False False\n"


@needs("numba")
def test_numba_cannot_change_its_library_midway(python: Python) -> None:
    program = """
import ctypes, heddle, shutil
from numba.cuda.cudadrv import nvvm

nvvm.open_cudalib = lambda _: ctypes.CDLL(shutil.copy(heddle.library_dir() / "libnvvm.so", __file__ + ".so"))
nvvm.NVVM()
try:
    heddle.use_with_numba()
except RuntimeError as error:
    print(error)
"""
    assert "earlier" in python(program)
