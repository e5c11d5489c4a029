#!/usr/bin/env python3
"""Keeps one `heddle --batch -` open, so that each compilation finds a warm compiler."""

import shlex
import subprocess
import sys
import tempfile
import threading
from pathlib import Path


class CompileError(Exception):
    """Heddle refused a module. The message names the place and the cause."""


class Heddle:
    """A compile server. Threads may share one; they take turns."""

    def __init__(self, program: str = "heddle") -> None:
        command = [program, "--batch", "-", "--threads", "1"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self._lock = threading.Lock()

    def compile(self, ir: str | bytes, *options: str) -> str:
        """The PTX for a module, given as text or bitcode."""
        assert self._process.stdin and self._process.stdout
        with tempfile.TemporaryDirectory() as folder, self._lock:
            source, output = Path(folder, "module.ll"), Path(folder, "module.ptx")
            source.write_bytes(ir.encode() if isinstance(ir, str) else ir)
            job = shlex.join([*options, str(source), "-o", str(output)])
            if "\n" in job:
                raise ValueError("a job is one line")
            print(job, file=self._process.stdin, flush=True)
            answer = self._process.stdout.readline().rstrip("\n")
            if answer != "ok":
                raise CompileError(answer.removeprefix("error ") or "heddle has ended")
            return output.read_text(encoding="utf-8")

    def close(self) -> None:
        self._process.communicate()

    def __enter__(self) -> "Heddle":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


SCALE = """
define ptx_kernel void @scale(ptr %values) {{
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %address = getelementptr i32, ptr %values, i32 %i
  %x = load i32, ptr %address
  %y = mul i32 %x, {factor}
  store i32 %y, ptr %address
  ret void
}}
"""

if __name__ == "__main__":
    with Heddle(*sys.argv[1:]) as heddle:
        for factor in ("1001", "%nothing", "1003"):
            try:
                ptx = heddle.compile(SCALE.format(factor=factor), "-mcpu=sm_80", "-O3")
                print(next(" ".join(line.split()) for line in ptx.splitlines() if factor in line))
            except CompileError as error:
                print(error)
