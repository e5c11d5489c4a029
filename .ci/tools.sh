# shellcheck shell=sh
# Installs what .ci/run needs and the machine lacks, and puts it on the PATH.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/heddle-ci

has() { command -v "$1" >/dev/null; }

from_debian() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# from_conda_forge NAME PACKAGE...: installs into $tools/NAME, once.
from_conda_forge() {
  prefix=$tools/$1
  shift
  [ -f "$prefix/installed" ] && return
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
  touch "$prefix/installed"
}

if [ -x ../shared/setup-yardstick ]; then
  ../shared/setup-yardstick
fi
has llc-22 || from_debian llvm-22
has clang++-22 || from_debian clang-22
has clang-linker-wrapper-22 || from_debian clang-tools-22
has mvn || from_debian maven
has gcc || from_debian gcc libc6-dev
has python3 || from_debian python3

if ! bin/find-jdk >/dev/null 2>&1; then
  from_conda_forge jdk 'openjdk=25'
  export JAVA_HOME="$tools/jdk/lib/jvm"
fi

if [ ! -x "${CUDA_HOME:-/usr/local/cuda}/bin/ptxas" ]; then
  from_conda_forge cuda 'cuda-version=13.0' cuda-nvcc-impl cuda-cudart-static
  # NVIDIA's layout has the headers at the top.
  mkdir -p "$tools/cuda/include"
  ln -sfn "$tools"/cuda/targets/*/include/* "$tools/cuda/include"
  export CUDA_HOME="$tools/cuda"
  PATH=$PATH:$CUDA_HOME/bin
fi

if ! has nvdisasm; then
  from_conda_forge nvdisasm cuda-nvdisasm
  PATH=$PATH:$tools/nvdisasm/bin
fi

from_conda_forge python-lint ruff mypy shellcheck
from_conda_forge zig zig=0.15.2
# CMake 3 does not identify clang 22 with CUDA 13.
from_conda_forge cmake 'cmake>=4.4'
PATH=$tools/cmake/bin:$PATH:$tools/python-lint/bin:$tools/zig/bin

from_conda_forge python python=3.13 triton=3.6 pytorch-cpu numpy numba numba-cuda pytest pip setuptools
export PYTHON="$tools/python/bin/python"
# Triton looks for its assemblers beside Python.
for name in ptxas ptxas-blackwell; do
  ln -sf "${CUDA_HOME:-/usr/local/cuda}/bin/ptxas" "$tools/python/bin/$name"
done

if ! has bazel; then
  from_conda_forge bazel 'bazel=7.7.1'
  export BAZEL="env JAVA_HOME=$tools/bazel/lib/jvm $tools/bazel/bin/bazel"
fi
