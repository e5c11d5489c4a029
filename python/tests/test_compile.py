import multiprocessing
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import heddle

KERNEL = "define ptx_kernel void @k(ptr %p) {{\n  store i32 {}, ptr %p\n  ret void\n}}\n"


def storing(value: object) -> str:
    return heddle.compile(KERNEL.format(value), gpu="sm_90")


def test_text_and_bytes_give_the_same_ptx() -> None:
    assert ".target sm_90" in storing(7)
    assert heddle.compile(KERNEL.format(7).encode(), options=["-mcpu=sm_90"]) == storing(7)


def test_machine_code() -> None:
    assert heddle.compile_cubin(KERNEL.format(7), gpu="sm_80").startswith(b"\x7fELF")
    assert heddle.compile_fatbin(KERNEL.format(7), gpus=["sm_80", "sm_90"]).count(b"\x7fELF") == 2


def test_an_error_names_its_place() -> None:
    with pytest.raises(heddle.CompileError, match=r":2:\d+: error: .*%missing"):
        storing("%missing")


def test_a_warning_points_to_the_caller() -> None:
    with pytest.warns(heddle.CompileWarning, match="emit") as seen:
        heddle.compile(KERNEL.format(7), options=["--time-passes"])
    assert seen[0].filename == __file__


def test_a_string_is_no_list_of_options() -> None:
    with pytest.raises(TypeError, match="list of strings"):
        heddle.compile("", options="-O3")


def test_a_missing_command_is_explained(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", "/nowhere")
    with pytest.raises(FileNotFoundError, match="not on the PATH"):
        storing(7)


def test_threads_and_forked_children_get_their_own_answers() -> None:
    values = range(1001, 1005)
    with ThreadPoolExecutor(4) as threads:
        texts = list(threads.map(storing, values))
    assert all(str(value) in text for value, text in zip(values, texts, strict=True))
    with multiprocessing.get_context("fork").Pool(2) as children:
        assert children.map_async(storing, values).get(120) == texts


def test_a_fork_in_another_thread_holds_up_no_call(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    gate = tmp_path / "gate"
    os.mkfifo(gate)
    (tmp_path / "heddle").write_text('#!/bin/sh\nread -r _ <"${0%/*}/gate"; wc -c\n')
    (tmp_path / "heddle").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    child = multiprocessing.get_context("fork").Process(target=signal.pause)
    with ThreadPoolExecutor(1) as threads:
        call = threads.submit(heddle.compile, bytes(1 << 20))
        with gate.open("w") as opened:
            child.start()
            print(file=opened)
        try:
            assert int(call.result(20)) == 1 << 20
        finally:
            child.kill()
