"""What CUDA's manuals forbid or promise about captures, boxes and the calls that wait."""

import os
import subprocess
from pathlib import Path

TESTS = Path(__file__).resolve().parent
NVCC = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda")) / "bin/nvcc"


def test_the_runtime_follows_the_manuals(tmp_path: Path) -> None:
    program = tmp_path / "rules"
    subprocess.run([NVCC, "-arch=compute_80", "-cudart", "shared", TESTS / "cuda/rules.cu", "-o", program], check=True)
    done = subprocess.run(["heddle", "exec", program], capture_output=True, text=True, check=False, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
