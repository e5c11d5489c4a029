"""Runs the `heddle` command. It hands each job to its warm background compiler, so nothing is kept open here."""

import os
import shutil
import subprocess
import warnings
from collections.abc import Sequence
from pathlib import Path


class CompileError(Exception):
    """Heddle refused a module or an option. The message names the place and the cause."""


class CompileWarning(UserWarning):
    """What Heddle printed on standard error during a compilation that succeeded."""


def run(arguments: Sequence[str], stdin: bytes = b"") -> bytes:
    """The standard output of `heddle`."""
    program = shutil.which("heddle")
    if program is None:
        raise FileNotFoundError("heddle is not on the PATH; add the bin folder of its archive or checkout")
    done = subprocess.run([program, *arguments], input=stdin, capture_output=True, check=False)
    messages = done.stderr.decode(errors="replace").rstrip()
    if done.returncode:
        raise CompileError(messages or f"heddle ended with status {done.returncode}")
    if messages:
        warnings.warn(messages, CompileWarning, stacklevel=4)
    return done.stdout


def version() -> str:
    """The version of the `heddle` command, such as 0.1.0."""
    return run(["--version"]).decode().split()[-1]


def library_dir() -> Path:
    """The folder of Heddle's C libraries, such as libnvvm.so."""
    return Path(os.fsdecode(run(["--library-dir"]).removesuffix(b"\n")))
