"""`pytest -p heddle.pytest_plugin --simulate sm_90` runs tests of Triton and Numba kernels without a GPU."""

import contextlib
import shlex
from argparse import Namespace
from collections.abc import Generator

import pytest

from ._simulation import refuse_interpreters, start
from ._simulation.gpu import Gpu, KernelError

_GPU = pytest.StashKey[Gpu]()
# The defects of a test's latest finished phase. Subtests are reported within a phase, and must not use them up.
_DEFECTS = pytest.StashKey[list[str]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("heddle", "Heddle's simulator").addoption
    add("--simulate", metavar="GPU", help="run Triton's and Numba's kernels on the simulator, as a GPU such as sm_90")
    add("--check-races", action="store_true", help="fail a test whose kernels have a data race")
    add("--weak-memory", action="store_true", help="let loads return any value that the PTX memory model allows")
    add("--schedule", metavar="SEED", help="shuffle and interrupt the warps")
    add("--stats", action="store_true", help="print what each launch executed; -s shows it")
    add("--simulator-options", metavar="WORDS", default="", help="any other options of heddle exec")


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """This is before conftest.py, which may already ask for a GPU."""
    _start(early_config, early_config.known_args_namespace)


def pytest_configure(config: pytest.Config) -> None:
    """This is the first chance if conftest.py itself loads the plug-in."""
    if _GPU not in config.stash:
        _start(config, config.option)


def pytest_collection_finish(session: pytest.Session) -> None:
    """Test files often choose an interpreter as they are imported."""
    try:
        if _GPU in session.config.stash:
            refuse_interpreters()
    except ValueError as error:
        raise pytest.UsageError(str(error)) from None


def _start(config: pytest.Config, given: Namespace) -> None:
    options = [f"--{flag}" for flag in ("check-races", "weak-memory", "stats") if vars(given)[flag.replace("-", "_")]]
    options += [f"--schedule={given.schedule}"] if given.schedule else []
    try:
        options += shlex.split(given.simulator_options)
        if given.simulate is not None:
            config.stash[_GPU] = start(given.simulate, options)
        elif options:
            raise pytest.UsageError(f"{options[0]} needs --simulate")
    except (ValueError, OSError) as error:
        raise pytest.UsageError(str(error)) from None


def pytest_report_header(config: pytest.Config) -> list[str]:
    return [f"heddle: simulating {config.option.simulate}"] if _GPU in config.stash else []


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, object, object]:
    """Fails a test for a fault or a race that it has caught, or that another thread met."""
    gpu = item.config.stash.get(_GPU, None)
    if gpu is None:
        return (yield)
    try:
        result = yield
        gpu.check()
        if gpu.defects:
            raise KernelError(gpu.defects[0])
        return result
    finally:
        with contextlib.suppress(KernelError):
            gpu.check()
        item.stash[_DEFECTS], gpu.defects = gpu.defects, []


pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """A test that skips itself after a fault fails too. One that is expected to fail stays so."""
    report = yield
    defects = item.stash.get(_DEFECTS, [])
    if defects and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", defects[0]
    return report
