"""The simulated GPU: Heddle's libcuda.so.1, loaded into this process."""

import ctypes
import faulthandler
import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum

from .._command import library_dir

# A result of heddleTakeVerdict. Below it, a kernel at most stopped itself, by an assertion or a trap.
_DEFECT = 2


class KernelError(RuntimeError):
    """A kernel faulted or raced on the simulator. The message is the report."""

    __module__ = "heddle"


class Attribute(IntEnum):
    """Values of CUdevice_attribute, by the names that PyTorch gives them."""

    shared_memory_per_block = 8
    warp_size = 10
    multi_processor_count = 16
    L2_cache_size = 38
    max_threads_per_multi_processor = 39
    major = 75
    minor = 76
    shared_memory_per_multiprocessor = 81
    regs_per_multiprocessor = 82
    shared_memory_per_block_optin = 97


class Gpu:
    def __init__(self, options: Sequence[str]) -> None:
        self.library = library_dir() / "libcuda.so.1"
        # The reports that must fail a test even if it catches the error.
        self.defects: list[str] = []
        self._process = os.getpid()
        # The JVM raises SIGSEGV in the course of its work, and must be the one to handle it.
        faulthandler.disable()
        faulthandler.enable = lambda *_, **__: None
        # Whatever asks for libcuda.so.1 from now on gets this one.
        self._cuda = ctypes.CDLL(str(self.library))
        if self._cuda.heddleConfigure(os.fsencode(shlex.join(options))):
            raise ValueError(self._take_reports().rpartition("heddleConfigure: ")[2].strip() or "Java did not start")
        self._call("cuInit", 0)

    def name(self) -> str:
        name = ctypes.create_string_buffer(256)
        self._call("cuDeviceGetName", name, len(name), 0)
        return name.value.decode()

    def memory_bytes(self) -> int:
        size = ctypes.c_size_t()
        self._call("cuDeviceTotalMem_v2", ctypes.byref(size), 0)
        return size.value

    def attribute(self, attribute: Attribute) -> int:
        value = ctypes.c_int()
        self._call("cuDeviceGetAttribute", ctypes.byref(value), attribute, 0)
        return value.value

    def lend(self, address: int, size: int) -> None:
        """Lets kernels reach some of this process's memory, which may overlap other loans."""
        self._call("heddleLend", ctypes.c_void_p(address), ctypes.c_size_t(size))

    def take_back(self, address: int) -> None:
        # A forked child frees its tensors too, but has no simulator.
        if os.getpid() == self._process:
            self._call("heddleTakeBack", ctypes.c_void_p(address))

    @contextmanager
    def checked(self) -> Iterator[None]:
        """Surrounds a launch."""
        try:
            yield
        finally:
            self.check()

    def check(self) -> None:
        """Shows what kernels have printed, and raises what has gone wrong since the last check. The GPU works on."""
        if os.getpid() != self._process:
            return
        verdict, reports = self._cuda.heddleTakeVerdict(), self._take_reports()
        if verdict == _DEFECT:
            self.defects.append(reports.rstrip())
        if verdict:
            raise KernelError(reports.rstrip())
        sys.stderr.write(reports)

    def _take_reports(self) -> str:
        text = ctypes.c_char_p()
        self._cuda.heddleTakeReports(ctypes.byref(text))
        return (text.value or b"").decode()

    def _call(self, name: str, *arguments: object) -> None:
        if code := getattr(self._cuda, name)(*arguments):
            raise RuntimeError(self._take_reports().rstrip() or f"{name} failed with CUDA error {code}")
