"""Runs the `heddle` command. It hands each job to its warm background compiler, so nothing is kept open here."""

import os
import shutil
import subprocess
import warnings
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile


class CompileError(Exception):
    """Heddle refused a module or an option. The message names the place and the cause."""


class CompileWarning(UserWarning):
    """What Heddle printed on standard error during a compilation that succeeded."""


def run(arguments: Sequence[str], stdin: bytes = b"") -> bytes:
    """The standard output of `heddle`."""
    program = shutil.which("heddle")
    if program is None:
        raise FileNotFoundError("heddle is not on the PATH; add the bin folder of its archive or checkout")
    # A child that another thread forks would keep a pipe open, and this call waiting. Popen has one of its own
    # unless it may leave the descriptors alone, which Python's close by themselves.
    with TemporaryFile() as source, TemporaryFile() as out, TemporaryFile() as err:
        source.write(stdin)
        source.seek(0)
        status = subprocess.call([program, *arguments], stdin=source, stdout=out, stderr=err, close_fds=False)
        out.seek(0)
        err.seek(0)
        output, messages = out.read(), err.read().decode(errors="replace").rstrip()
    if status:
        raise CompileError(messages or f"heddle ended with status {status}")
    if messages:
        warnings.warn(messages, CompileWarning, stacklevel=4)
    return output


def version() -> str:
    """The version of the `heddle` command, such as 0.2.0."""
    return run(["--version"]).decode().split()[-1]


def library_dir() -> Path:
    """The folder of Heddle's C libraries, such as libnvvm.so."""
    return Path(os.fsdecode(run(["--library-dir"]).removesuffix(b"\n")))
