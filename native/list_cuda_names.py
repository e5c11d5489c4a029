#!/usr/bin/env python3
"""Rewrites the lists of CUDA's functions and error codes from the toolkit in CUDA_HOME."""

import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path

NATIVE = Path(__file__).resolve().parent
CUDA = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
ERRORS = NATIVE.parent / "heddle-cli/src/main/resources/dev/heddle/cli/cuda/api/errors.txt"
NOTICE = "// Written by native/list_cuda_names.py from CUDA's headers and library."

# cudart.c defines these itself.
BY_HAND = re.compile(
    r"__cuda(Unr|R)egister(FatBinary(End)?|Function|Var|ManagedVar)"
    r"|cuda(Malloc3D|Memset3D(Async)?|CreateChannelDesc|GetError(Name|String))(_pt..)?"
)


def driver_functions() -> list[str]:
    """Each version of a function has a typedef. The first has the plain symbol, the next _v2, and so on."""
    typedefs = "".join(header.read_text() for header in (CUDA / "include").glob("cuda*Typedefs.h"))
    forms = defaultdict(set)
    for name, version, stream in re.findall(r"\*PFN_(cu\w+)_v(\d+)(_pt..)?\)", typedefs):
        forms[name].add((int(version), stream))
    lines = []
    for name, found in sorted(forms.items()):
        for version, stream in sorted(found):
            count = sum(1 for other, suffix in found if other <= version and not suffix)
            lines.append(f"FUNCTION({name}{f'_v{count}' if count > 1 else ''}{stream}, {version})")
    return lines


def runtime_functions() -> list[str]:
    command = ["nm", "-D", "--defined-only", str(CUDA / "lib64/libcudart.so.13")]
    names = re.findall(r" T (\w+)", subprocess.check_output(command, text=True))
    return [f"FUNCTION({name})" for name in sorted(names) if not BY_HAND.fullmatch(name)]


def errors(interface: str, header: str, pattern: str) -> list[str]:
    codes = re.findall(rf"^\s*({pattern})\s*=\s*(\d+)", (CUDA / "include" / header).read_text(), re.MULTILINE)
    return [f"{interface} {number} {name}" for name, number in codes]


def write(file: Path, lines: list[str]) -> None:
    file.write_text("\n".join([NOTICE, *lines, ""]))


write(NATIVE / "cuda.def", driver_functions())
write(NATIVE / "cudart.def", runtime_functions())
write(
    ERRORS,
    errors("cu", "cuda.h", r"CUDA_(?:SUCCESS|ERROR_\w+)")
    + errors("cuda", "driver_types.h", r"cuda(?:Success|Error\w+)"),
)
