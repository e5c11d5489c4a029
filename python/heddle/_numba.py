"""Puts Heddle under Numba's CUDA target."""

import ctypes

from ._command import library_dir


def use_with_numba() -> None:
    """Gives Numba Heddle's libnvvm.so in place of NVIDIA's. Call it before Numba first compiles for a GPU."""
    from numba.cuda.cudadrv import nvvm

    library = ctypes.CDLL(str(library_dir() / "libnvvm.so"))
    # Numba frees each program with the library of the moment, so that must never change.
    loaded = nvvm.NVVM._NVVM__INSTANCE
    if loaded is not None and loaded.driver._handle != library._handle:
        raise RuntimeError("Numba has already loaded NVIDIA's libNVVM; call heddle.use_with_numba() earlier")
    nvvm.open_cudalib = lambda _name: library
