"""What CUDA's manuals forbid or promise about captures, boxes, limits and the calls that wait."""

import os
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).resolve().parent
NVCC = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda")) / "bin/nvcc"


@pytest.fixture(scope="module")
def program(tmp_path_factory: pytest.TempPathFactory) -> Path:
    program = tmp_path_factory.mktemp("rules") / "rules"
    subprocess.run([NVCC, "-arch=compute_80", "-cudart", "shared", TESTS / "cuda/rules.cu", "-o", program], check=True)
    return program


def run(*words: str | Path) -> tuple[int, str]:
    done = subprocess.run(["heddle", "exec", *words], capture_output=True, text=True, check=False, timeout=120)
    return done.returncode, done.stderr


def test_the_runtime_follows_the_manuals(program: Path) -> None:
    assert run(program) == (0, "")


def test_work_behind_a_host_function_runs_at_exit(program: Path) -> None:
    status, errors = run(program, "sleeps")
    assert status == 1 and "kernel allocates" in errors


def test_a_host_function_cannot_keep_a_program_from_ending(program: Path) -> None:
    assert run(program, "exits") == (7, "")
    status, errors = run(program, "pauses")
    assert status == 0 and "a host function has not returned" in errors
