"""Compiles one module."""

from collections.abc import Sequence

from ._command import run


def compile(ir: str | bytes, *, gpu: str | None = None, options: Sequence[str] = ()) -> str:
    """The PTX for a module of LLVM text or bitcode.

    `gpu` is a name such as "sm_80", and defaults to the module's own. `options` are those of the command, one word
    each. Raises `CompileError`.
    """
    return _output("asm", ir, gpu, options).decode()


def compile_cubin(ir: str | bytes, *, gpu: str | None = None, options: Sequence[str] = ()) -> bytes:
    """Does as `compile` does, and has the toolkit's ptxas assemble the result."""
    return _output("obj", ir, gpu, options)


def compile_fatbin(ir: str | bytes, *, gpus: Sequence[str], options: Sequence[str] = ()) -> bytes:
    """A fat binary with a cubin for each GPU, and the PTX of the newest."""
    return _output("fatbin", ir, ",".join(words("gpus", gpus)), options)


def _output(filetype: str, ir: str | bytes, gpu: str | None, options: Sequence[str]) -> bytes:
    target = [f"-mcpu={gpu}"] if gpu else []
    arguments = [*words("options", options), *target, f"-filetype={filetype}", "-", "-o", "-"]
    return run(arguments, ir.encode() if isinstance(ir, str) else ir)


def words(name: str, values: Sequence[str]) -> Sequence[str]:
    if isinstance(values, str):
        raise TypeError(f"{name} is a list of strings, such as {values.split()!r}")
    return values
