"""Triton under the plug-in. A test whose name says so must fail."""

import contextlib
import ctypes
import signal
import unittest

import numpy
import pytest
import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor


@triton.jit
def double(source, target, SIZE: tl.constexpr):
    places = tl.arange(0, SIZE)
    tl.store(target + places, 2 * tl.load(source + places))


def test_an_interrupt_leaves_the_jvm_its_signals():
    def fault_handler():
        action = (ctypes.c_void_p * 32)()
        ctypes.CDLL(None).sigaction(signal.SIGSEGV, None, action)
        return action[0]

    # A job in the background starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    x = torch.ones(128, device="cuda")
    # It is the first test, because only the first compilation takes the signal, and no launch has come yet.
    double.warmup(x, x, 128, grid=(1,))
    jvms = fault_handler()
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)
    assert fault_handler() == jvms


@pytest.mark.parametrize("device", ["cuda", "cpu"])
def test_launch(device):
    x = torch.arange(128.0, device=device)
    y = torch.empty_like(x)
    assert "Heddle" in double[(1,)](x, y, 128).asm["ptx"]
    assert torch.equal(y, 2 * x)


def test_fails_out_of_bounds():
    x, y, _neighbour = (torch.zeros(size, device="cuda") for size in (128, 64, 64))
    double[(1,)](x, y, 128)


def test_fails_though_it_ignores_the_fault():
    with contextlib.suppress(RuntimeError):
        double[(1,)](torch.zeros(100, device="cuda"), torch.zeros(128, device="cuda"), 128)


def test_fails_though_it_skips():
    test_fails_though_it_ignores_the_fault()
    pytest.skip("no such GPU")


class Unit(unittest.TestCase):
    def test_fails_though_unittest_skips(self):
        test_fails_though_it_ignores_the_fault()
        self.skipTest("no such GPU")

    def test_fails_in_a_subtest(self):
        with self.subTest():
            test_fails_though_it_ignores_the_fault()


def test_fails_with_a_race():
    x = torch.ones(128, device="cuda")
    double[(2,)](x, x, 128)


def test_tensors_that_overlap():
    array = numpy.ones(256, numpy.float32)
    low, high, whole = (torch.from_numpy(part) for part in (array[:128], array[128:], array))
    double[(1,)](low, high, 128)
    double[(1,)](whole, whole, 256)
    del whole
    double[(1,)](low, low, 128)
    assert (array == 4).all()


def test_a_table_of_pointers():
    @triton.jit
    def follow(table):
        tl.store(tl.load(table + tl.program_id(0)).to(tl.pointer_type(tl.float32)), 7)

    cells = [torch.zeros(1, device="cuda") for _ in range(3)]
    follow[(3,)](torch.tensor([cell.data_ptr() for cell in cells], device="cuda"))
    assert torch.cat(cells).tolist() == [7, 7, 7]


def test_print_and_assert(capfd):
    @triton.jit(debug=True)
    def complain(x):
        tl.device_print("x is", tl.load(x))
        tl.device_assert(tl.load(x) < 5, "too large")

    complain[(1,)](torch.tensor([4], device="cuda"), num_warps=1)
    assert "x is: 4" in capfd.readouterr().out
    with pytest.raises(RuntimeError, match="too large"):
        complain[(1,)](torch.tensor([5], device="cuda"), num_warps=1)


def test_descriptors():
    @triton.jit
    def copy(source, target):
        tl.make_tensor_descriptor(target, [16, 32], [32, 1], [16, 32]).store([0, 0], source.load([16, 0]))

    triton.set_allocator(lambda size, _alignment, _stream: torch.empty(size, dtype=torch.int8, device="cuda"))
    x, y = torch.rand(32, 32, device="cuda"), torch.empty(16, 32, device="cuda")
    assert "cp.async.bulk.tensor" in copy[(1,)](TensorDescriptor.from_tensor(x, [16, 32]), y).asm["ptx"]
    assert torch.equal(y, x[16:])


def test_the_autotuner_takes_the_first_that_fits():
    configs = [triton.Config({"SIZE": 128}, num_warps=warps) for warps in (64, 4, 2)]
    tuned = triton.autotune(configs, key=[], restore_value=["target"])(double)
    x = torch.ones(128, device="cuda")
    tuned[(1,)](x, x)
    assert tuned.best_config.num_warps == 4 and (x == 2).all()


def test_a_kernel_in_a_backward_pass():
    class Twice(torch.autograd.Function):
        @staticmethod
        def forward(context, x):
            return 2 * x

        @staticmethod
        def backward(context, gradient):
            assert gradient.is_cuda
            result = torch.empty(128, device="cuda")
            double[(1,)](gradient.contiguous(), result, 128)
            return result

    x = torch.ones(128, device="cuda", requires_grad=True)
    Twice.apply(x).sum().backward()
    assert (x.grad == 2).all()
