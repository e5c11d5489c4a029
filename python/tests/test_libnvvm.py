"""The C side of libnvvm.so. NvvmCompilerTest has the options and the linking."""

import ctypes
import multiprocessing
import os
import shutil
import signal
import socket
import struct
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import heddle

FUNCTION = "define i32 @f{0}() {{\n  ret i32 {0}\n}}\n"
INVALID_INPUT, INVALID_PROGRAM, INVALID_IR, COMPILATION = 4, 5, 6, 9


class Program:
    def __init__(self, library: ctypes.CDLL, *modules: str) -> None:
        self.library, self.handle = library, ctypes.c_void_p()
        assert library.nvvmCreateProgram(ctypes.byref(self.handle)) == 0
        for module in modules:
            self.add(module)

    def add(self, module: str) -> None:
        assert (
            self.library.nvvmAddModuleToProgram(self.handle, module.encode(), ctypes.c_size_t(len(module)), None) == 0
        )

    def run(self, action: str, *options: bytes) -> object:
        words = (ctypes.c_char_p * len(options))(*options)
        return self.library[f"nvvm{action}Program"](self.handle, len(options), words)

    def text(self, part: str) -> str:
        size = ctypes.c_size_t()
        assert self.library[f"nvvmGet{part}Size"](self.handle, ctypes.byref(size)) == 0
        text = ctypes.create_string_buffer(b"?" * size.value, size.value)
        assert self.library[f"nvvmGet{part}"](self.handle, text) == 0
        assert text.raw.endswith(b"\0")
        return text.value.decode()

    def ptx(self, *options: bytes) -> str:
        assert self.run("Compile", *options) == 0, self.text("ProgramLog")
        return self.text("CompiledResult")


@pytest.fixture(scope="module")
def library() -> ctypes.CDLL:
    return ctypes.CDLL(str(heddle.library_dir() / "libnvvm.so"))


@pytest.fixture
def copy(tmp_path: Path) -> ctypes.CDLL:
    """A library that has not started anything yet, and that has to find the command on the PATH."""
    return ctypes.CDLL(str(shutil.copy(heddle.library_dir() / "libnvvm.so", tmp_path)))


@pytest.fixture
def sockets(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    """The folder in which a program's own companion listens. Options for the JVM rule out the background compiler."""
    folder = tmp_path_factory.mktemp("s")
    monkeypatch.setenv("HEDDLE_OPTS", f"-Djava.io.tmpdir={folder}")
    yield folder


def listener_at(name: Path) -> int:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(name))
        return int(struct.unpack("3i", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[0])


def test_null_arguments_get_nvidias_codes(library: ctypes.CDLL) -> None:
    program = Program(library)
    assert library.nvvmCreateProgram(None) == library.nvvmCompileProgram(None, 0, None) == INVALID_PROGRAM
    assert library.nvvmAddModuleToProgram(program.handle, None, ctypes.c_size_t(1), None) == INVALID_INPUT
    assert [library.nvvmDestroyProgram(ctypes.byref(program.handle)) for _ in range(2)] == [0, INVALID_PROGRAM]
    library.nvvmGetErrorString.restype = ctypes.c_char_p
    assert library.nvvmGetErrorString(INVALID_IR) == b"NVVM_ERROR_INVALID_IR"


def test_a_failure_has_a_log_and_no_result(library: ctypes.CDLL) -> None:
    program = Program(library, FUNCTION.format(1))
    program.ptx()
    program.add("nonsense")
    assert (program.run("Verify"), program.run("Compile")) == (INVALID_IR, COMPILATION)
    assert program.text("ProgramLog").startswith("<unnamed>:1:")
    assert program.text("CompiledResult") == ""


def test_what_was_verified_stands_only_for_the_same_program(library: ctypes.CDLL) -> None:
    program = Program(library, FUNCTION.format(1))
    assert (program.run("Verify"), program.text("CompiledResult")) == (0, "")
    assert "sm_75" in program.ptx()
    program.run("Verify", b"-arch=compute_80")
    assert "sm_90" in program.ptx(b"-arch=compute_90")
    program.run("Verify")
    program.add(FUNCTION.format(2))
    assert "f2" in program.ptx()


def test_threads_get_their_own_answers(library: ctypes.CDLL) -> None:
    with ThreadPoolExecutor(8) as threads:
        texts = list(threads.map(lambda i: Program(library, FUNCTION.format(i)).ptx(), range(100, 140)))
    assert all(f"f{i}" in text for i, text in enumerate(texts, 100))


def test_a_program_survives_fork(library: ctypes.CDLL) -> None:
    program = Program(library, FUNCTION.format(1))
    expected, fork = program.ptx(), multiprocessing.get_context("fork")
    answers = fork.Queue()
    child = fork.Process(target=lambda: answers.put(program.ptx()))
    child.start()
    assert answers.get(timeout=120) == expected
    child.join()


def test_a_killed_companion_is_replaced(copy: ctypes.CDLL, sockets: Path) -> None:
    expected = Program(copy, FUNCTION.format(1)).ptx()
    descriptors = len(os.listdir("/proc/self/fd"))
    os.kill(listener_at(next(sockets.glob("*/socket"))), signal.SIGKILL)
    assert Program(copy, FUNCTION.format(1)).ptx() == expected
    assert len(os.listdir("/proc/self/fd")) == descriptors


def test_a_missing_command_is_an_error_in_the_log(copy: ctypes.CDLL, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", "/nowhere")
    program = Program(copy, FUNCTION.format(1))
    assert program.run("Compile") == COMPILATION
    assert "did not start" in program.text("ProgramLog")


def test_a_companion_ends_with_its_input_and_leaves_nothing(sockets: Path) -> None:
    printed = subprocess.run(["heddle", "nvvm"], input=b"", capture_output=True, check=True, timeout=120).stdout
    assert printed.startswith(bytes(sockets))
    assert not any(sockets.iterdir())


def address() -> bytes:
    return subprocess.run(["heddle", "nvvm"], input=b"", capture_output=True, check=True).stdout.rstrip(b"\0")


def shared_address() -> bytes:
    # A process of its own deletes its socket as it ends, and starts the background compiler.
    return next(name for name in (address() for _ in range(100)) if os.path.exists(name))


def test_programs_share_the_background_compiler() -> None:
    assert shared_address() == address()


def test_a_stuck_background_compiler_is_replaced(copy: ctypes.CDLL) -> None:
    name = Path(os.fsdecode(shared_address()))
    expected = Program(copy, FUNCTION.format(1)).ptx()
    os.kill(listener_at(name), signal.SIGSTOP)
    assert Program(copy, FUNCTION.format(1)).ptx() == expected
    shutil.rmtree(name.parent)
