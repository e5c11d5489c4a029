"""Runs pytest with the plug-in on the files in `simulated`."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from test_jits import needs

SIMULATED = Path(__file__).parent / "simulated"


def run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "pytest", "-p", "heddle.pytest_plugin", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, cwd=SIMULATED, capture_output=True, text=True, timeout=600, check=False)


def failures(folder: Path, *arguments: str) -> dict[str, str]:
    """The message of each test that did not pass."""
    done = run(f"--junitxml={folder / 'report.xml'}", *arguments)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    cases = ElementTree.parse(folder / "report.xml").iter("testcase")
    return {case.attrib["name"]: outcome.attrib["message"] for case in cases for outcome in case}


@needs("torch")
@needs("triton")
def test_triton(tmp_path: Path) -> None:
    failed = failures(tmp_path, "--simulate", "sm_90", "--check-races", "tensors.py", "triton_kernels.py")
    assert re.search(r"triton_kernels.py:\d+.* out-of-bounds store", failed.pop("test_fails_out_of_bounds"))
    assert "out-of-bounds load" in failed.pop("test_fails_though_it_ignores_the_fault")
    assert "out-of-bounds load" in failed.pop("test_fails_though_it_skips")
    assert "out-of-bounds load" in failed.pop("test_fails_though_unittest_skips")
    assert "out-of-bounds load" in failed.pop("test_fails_in_a_subtest")
    assert "data race" in failed.pop("test_fails_with_a_race")
    assert failed == {}


@needs("torch")
@needs("numba")
def test_numba(tmp_path: Path) -> None:
    failed = failures(tmp_path, "--simulate", "sm_80", "--check-races", "numba_kernels.py")
    assert re.search(r"numba_kernels.py:\d+.* out-of-bounds load", failed.pop("test_fails_out_of_bounds"))
    assert failed == {}


@needs("torch")
@needs("numba")
def test_statistics() -> None:
    done = run(
        "--simulate=sm_100", "--stats", "--schedule=3", "--weak-memory", "-s", "numba_kernels.py", "-k", "arrays"
    )
    assert done.returncode == 0 and "64    8-byte global store" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--check-races"], "--check-races needs --simulate"),
        (["--simulate=sm_9"], "sm_90"),
        (["--simulate=sm_90", "--simulator-options=--fast"], "unknown option '--fast'"),
    ],
)
def test_bad_options(arguments: list[str], message: str) -> None:
    done = run(*arguments)
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert message in done.stderr and "Traceback" not in done.stderr


def test_conftest_can_load_it(tmp_path: Path) -> None:
    (tmp_path / "conftest.py").write_text("pytest_plugins = ['heddle.pytest_plugin']")
    (tmp_path / "test_gpu.py").write_text("import ctypes\ndef test_gpu(): ctypes.CDLL('libcuda.so.1').heddleLend")
    command = [sys.executable, "-m", "pytest", "--simulate=sm_90"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0 and "heddle: simulating sm_90" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize("variable", ["TRITON_INTERPRET", "NUMBA_ENABLE_CUDASIM"])
def test_interpreters_are_refused(variable: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv(variable, "1")
    done = run("--simulate=sm_90")
    assert done.returncode == pytest.ExitCode.USAGE_ERROR and f"{variable}=1" in done.stderr


def test_an_interpreter_that_the_tests_choose_is_refused(tmp_path: Path) -> None:
    (tmp_path / "test_gpu.py").write_text("import os\nos.environ['TRITON_INTERPRET'] = '1'\ndef test_gpu(): pass")
    done = run("--simulate=sm_90", tmp_path)
    assert done.returncode == pytest.ExitCode.USAGE_ERROR and "TRITON_INTERPRET=1" in done.stderr
