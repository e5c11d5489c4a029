"""What CUDA's manuals forbid or promise about captures, boxes, limits and the calls that wait."""

import os
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).resolve().parent
NVCC = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda")) / "bin/nvcc"


def build(output: Path, *flags: str) -> Path:
    source = TESTS / "cuda/rules.cu"
    subprocess.run([NVCC, "-arch=compute_80", "-cudart", "shared", *flags, source, "-o", output], check=True)
    return output


@pytest.fixture(scope="module")
def program(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return build(tmp_path_factory.mktemp("rules") / "rules")


def run(*words: str | Path) -> tuple[int, str]:
    done = subprocess.run(["heddle", "exec", *words], capture_output=True, text=True, check=False, timeout=120)
    return done.returncode, done.stdout + done.stderr


def test_the_runtime_follows_the_manuals(program: Path) -> None:
    assert run(program) == (0, "")


@pytest.mark.parametrize("how", ["sleeps", "late"])
def test_work_behind_a_host_function_runs_at_exit(program: Path, how: str) -> None:
    status, errors = run(program, how)
    assert status == 1 and "kernel allocates" in errors


def test_a_host_function_cannot_keep_a_program_from_ending(program: Path) -> None:
    assert run(program, "exits") == (7, "")
    status, errors = run(program, "pauses")
    assert status == 0 and "a host function has not returned" in errors


def test_a_library_that_is_stuck_neither_hangs_nor_hides_output(program: Path, tmp_path: Path) -> None:
    status, output = run(program, build(tmp_path / "rules.so", "-shared", "-Xcompiler=-fPIC"))
    assert status == 0 and output.startswith("said\n") and "a host function has not returned" in output
