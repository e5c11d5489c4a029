"""Numba's own CUDA driver, on Heddle's libcuda.so.1."""

from numba.cuda.cudadrv import driver

from .._numba import use_with_numba
from .gpu import Gpu


def install(gpu: Gpu) -> None:
    use_with_numba()
    # Numba prefers a function's second version, but CUDA 13 added these, and they take a context that it does not pass.
    library = driver.driver.lib
    library.cuCtxGetDevice_v2, library.cuCtxSynchronize_v2 = library.cuCtxGetDevice, library.cuCtxSynchronize
    driver.launch_kernel = gpu.checked()(driver.launch_kernel)
