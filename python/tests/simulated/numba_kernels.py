"""Numba under the plug-in. A test whose name says so must fail."""

import math

import numpy
import torch
from numba import cuda


@cuda.jit(lineinfo=True)
def ripple(values):
    i = cuda.grid(1)
    values[i] = math.sin(values[i])


def test_host_and_device_arrays():
    values = numpy.linspace(0, 3, 64)
    expected = numpy.sin(numpy.sin(values))
    ripple[2, 32](values)
    on_device = cuda.to_device(values)
    ripple[2, 32](on_device)
    numpy.testing.assert_allclose(on_device.copy_to_host(), expected)
    assert "Heddle" in ripple.inspect_asm(ripple.signatures[0])


def test_a_view_of_a_tensor():
    values = torch.ones(64, device="cuda")
    ripple[1, 32](values[1::2])
    numpy.testing.assert_allclose(values.tolist(), [1, math.sin(1)] * 32, rtol=1e-6)


def test_fails_out_of_bounds():
    ripple[2, 32](numpy.zeros(63))


def test_shared_memory_atomics_and_print(capfd):
    @cuda.jit
    def total(values, result):
        tile = cuda.shared.array(64, numpy.int32)
        tile[cuda.threadIdx.x] = values[cuda.threadIdx.x]
        cuda.syncthreads()
        cuda.atomic.add(result, 0, tile[63 - cuda.threadIdx.x])
        if cuda.threadIdx.x == 0:
            print("last", tile[63])

    result = numpy.zeros(1, numpy.int32)
    total[1, 64](numpy.arange(64, dtype=numpy.int32), result)
    assert result[0] == 2016 and "last 63" in capfd.readouterr().out
