"""heddle exec, with libcuda and libcudart under programs that are built against CUDA's own headers."""

import os
import re
import subprocess
from pathlib import Path

import pytest

import heddle

ROOT = Path(__file__).resolve().parents[2]
SOURCES = Path(__file__).resolve().parent / "cuda"
CUDA = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
PTX_ONLY = ("-arch=compute_80", "-cudart", "shared")


def build(program: Path, *command: object) -> Path:
    subprocess.run([*map(str, command), "-o", program], check=True, cwd=SOURCES)
    return program


def nvcc(folder: Path, *words: str) -> Path:
    return build(folder / "program", CUDA / "bin/nvcc", "-std=c++17", *words)


def run(*words: object, command: str = "exec") -> tuple[int, str, str]:
    line = ["heddle", command, *map(str, words)]
    done = subprocess.run(line, capture_output=True, text=True, timeout=120, check=False)
    return done.returncode, done.stdout, done.stderr


@pytest.fixture(scope="module")
def runtime(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return nvcc(tmp_path_factory.mktemp("runtime"), *PTX_ONLY, "-lineinfo", "--default-stream=per-thread", "runtime.cu")


@pytest.mark.parametrize("scene", ["memory", "streams", "threads", "forks"])
def test_a_scene_finds_nothing_wrong(runtime: Path, scene: str) -> None:
    assert run(runtime, scene) == (0, "", "")


@pytest.mark.parametrize("gpu", ["sm_86", "sm_90"])
def test_attributes_and_occupancy_are_the_chosen_gpus(runtime: Path, gpu: str) -> None:
    assert run("--gpu", gpu, runtime, "device") == (0, gpu + "\n", "")


@pytest.mark.parametrize("options", ["--check-races --schedule=3", "--device=sass"])
def test_a_grid_meets_at_its_barrier(runtime: Path, options: str) -> None:
    assert run(*options.split(), runtime, "cooperative") == (0, "", "")


def test_each_launch_is_recorded_and_counted(runtime: Path, tmp_path: Path) -> None:
    status, _, errors = run("--record", tmp_path, "--stats", runtime, "cooperative")
    assert status == 0
    assert re.match(r"kernel together\(int ?\*\):\n +\d+  instructions\n", errors)
    assert run(tmp_path / "1", "--verify", command="replay") == (0, "", "")
    assert "is not empty" in run("--record", tmp_path, runtime, "cooperative")[2]


def test_kernels_print_when_the_program_waits(runtime: Path) -> None:
    assert run(runtime, "prints") == (0, "before\nmeanwhile\nx -2 1.5 1e+100\nafter\n", "")


def test_a_fault_sticks_until_a_reset_and_fails_the_run(runtime: Path) -> None:
    status, printed, errors = run("sh", "-c", '"$0" sticky; true', runtime)
    assert (status, printed) == (1, "1\n")
    assert re.fullmatch(r"program: error: kernel add.*\.\w+:\d+ .*out-of-bounds.*\n", errors)


def test_a_race_is_reported_once_with_its_line(runtime: Path) -> None:
    status, _, errors = run("--check-races", runtime, "races")
    assert (status, errors.count("data race")) == (1, 1)
    assert "runtime.cu:15" in errors


def test_host_pointers_work_only_if_asked_for(runtime: Path) -> None:
    assert run("--host-pointers", runtime, "pageable") == (0, "5\n", "")
    assert run(runtime, "pageable")[:2] == (1, "4\n")


def test_a_missing_call_fails_by_name(runtime: Path) -> None:
    assert run(runtime, "textures") == (1, "", "heddle: error: cudaMallocArray: the simulator lacks this function\n")


def test_an_older_gpu_is_refused(runtime: Path) -> None:
    status, _, errors = run("--gpu=sm_75", runtime, "races")
    assert (status, errors.count("choose another --gpu")) == (1, 1)


def test_the_driver(tmp_path: Path) -> None:
    program = build(tmp_path / "driver", "cc", f"-I{CUDA}/include", "driver.c", f"-L{heddle.library_dir()}", "-lcuda")
    assert run("--gpu", "sm_90a", program) == (0, "CUDA_ERROR_INVALID_CONTEXT\n", "")


def test_separate_compilation_with_a_managed_variable(tmp_path: Path) -> None:
    program = nvcc(tmp_path, "-arch=sm_80", "-cudart=shared", "-rdc=true", "caller.cu", "callee.cu")
    assert run(program) == (0, "62\n62\n", "")


def test_the_code_chooses_the_gpu_and_may_be_lz4(tmp_path: Path) -> None:
    program = nvcc(tmp_path, "-arch=compute_100f", "-cudart=shared", "--compress-mode=speed", "small.cu")
    assert run(program) == (0, "hello\n", "")


@pytest.mark.parametrize(
    ("flags", "advice"),
    [("-arch=compute_80", "-cudart shared"), ("-gencode=arch=compute_80,code=sm_80 -cudart=shared", "code=compute_NN")],
)
def test_a_program_is_told_how_to_be_rebuilt(tmp_path: Path, flags: str, advice: str) -> None:
    status, printed, errors = run(nvcc(tmp_path, *flags.split(), "small.cu"))
    assert (status, printed) == (1, "")
    assert advice in errors


def test_the_program_keeps_its_words_status_and_locale(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("LC_ALL", raising=False)
    assert run("sh", "-c", 'echo "$0 $1 ${LC_ALL-unset}"; exit 7', "--gpu", "a b") == (7, "--gpu a b unset\n", "")


@pytest.mark.parametrize("words", ["", "--gpu=sm_1 true", "--device=gpu true", "--nonsense true", "./missing"])
def test_a_bad_command_line_gets_one_line(words: str) -> None:
    status, _, errors = run(*words.split())
    assert status == 1
    assert re.fullmatch(r"heddle: error: .*\n", errors)
