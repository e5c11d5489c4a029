import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session", autouse=True)
def command(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Puts this checkout's command on the PATH, with a background compiler and a Triton cache of the tests' own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", f"{ROOT / 'bin'}{os.pathsep}{Path(sys.executable).parent}", prepend=os.pathsep)
        patch.setenv("PYTHONPATH", str(ROOT / "python"))
        patch.setenv("XDG_RUNTIME_DIR", str(tmp_path_factory.mktemp("servers")))
        patch.setenv("TRITON_CACHE_DIR", str(tmp_path_factory.mktemp("triton")))
        patch.setenv("HEDDLE_SERVER", "on")
        subprocess.run(["heddle", "--version"], check=True, capture_output=True)
        yield
        subprocess.run(["heddle", "server", "stop"], check=True, capture_output=True)


@pytest.fixture
def python(tmp_path: Path) -> Callable[[str], str]:
    """Runs a program in a process of its own, and gives what it prints."""

    def run(program: str) -> str:
        script = tmp_path / "program.py"
        script.write_text(program)
        return subprocess.run(
            [sys.executable, script], check=True, stdout=subprocess.PIPE, text=True, timeout=300
        ).stdout

    return run
