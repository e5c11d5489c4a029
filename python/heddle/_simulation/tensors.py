"""Keeps PyTorch's tensors on "cuda" in the CPU's memory, where its CPU operators and the simulator both reach them.

The program is told that such a tensor is on the GPU, so that it takes the path to its kernels. PyTorch's own code
is told the truth.
"""

import sys
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
import torch.utils._device as default_device

from .gpu import Gpu

# As with CUDA. Tensor maps need more than the 64 bytes that PyTorch gives on the CPU.
_ALIGNMENT = 256
# PyTorch packs tensors side by side, where an access that leaves one would be legal in the next.
_GAP = 4096
_ON_GPU = {
    torch.Tensor.device.__get__: torch.device("cuda", 0),
    torch.Tensor.is_cuda.__get__: True,
    torch.Tensor.is_cpu.__get__: False,
    torch.Tensor.get_device: 0,
}

_address_of = torch.Tensor.data_ptr


def install(gpu: Gpu) -> None:
    def data_ptr(tensor: Any) -> int:
        """Every pointer that a kernel gets comes from here, also one that is inside another tensor."""
        with torch._C.DisableTorchFunction():
            address: int = _address_of(tensor)
            if address:
                _lend(tensor.untyped_storage(), gpu)
        return address

    stock_backward = torch.autograd._engine_run_backward

    def backward(*args: object, **kwargs: object) -> object:
        """A mode is off inside the calls that it handles, and this one runs the program's code."""
        with _CudaOnCpu(in_backward=True):
            return stock_backward(*args, **kwargs)

    torch.Tensor.data_ptr = data_ptr
    torch.autograd._engine_run_backward = backward
    _CudaOnCpu().__enter__()


def called_by_torch() -> bool:
    """Whether the function that asks was called from PyTorch's own code. Other modes only pass a call on."""
    caller = sys._getframe(2)
    while caller.f_code.co_name == "__torch_function__" and caller.f_back:
        caller = caller.f_back
    module: str = caller.f_globals.get("__name__", "")
    return module.partition(".")[0] == "torch"


def _lend(storage: Any, gpu: Gpu) -> None:
    """Lets kernels reach a storage until it is freed. Resizing moves it, and then it is lent anew."""
    place = storage.data_ptr(), storage.nbytes()
    lent_place, take_back = getattr(storage, "_heddle_loan", (None, lambda: None))
    if place != lent_place:
        take_back()
        gpu.lend(*place)
        take_back = weakref.finalize(storage, gpu.take_back, place[0])
        storage._heddle_loan = place, take_back


class _CudaOnCpu(torch.overrides.TorchFunctionMode):
    """Sees each call into PyTorch, gives it the CPU where it names a GPU, and tracks which results are on that GPU."""

    def __init__(self, in_backward: bool = False) -> None:
        super().__init__()
        # Gradients are made where no mode sees it, so there every tensor counts as on the GPU.
        self._in_backward = in_backward

    def __torch_function__(
        self, function: Callable[..., Any], types: object, args: Sequence[Any] = (), kwargs: Any = None
    ) -> Any:
        kwargs = dict(kwargs or {})
        inputs = _storages([*args, *kwargs.values()])
        from_gpu = self._in_backward or any(hasattr(storage, "_heddle_on_gpu") for storage in inputs)
        if function in _ON_GPU and from_gpu and not called_by_torch():
            return _ON_GPU[function]
        if function == torch.Tensor.__cuda_array_interface__.__get__ and from_gpu:
            return args[0].numpy().__array_interface__ | {"data": (args[0].data_ptr(), False)}
        if function is torch.Tensor.pin_memory:
            return args[0].clone()
        if function in (torch.Tensor.resize_, torch.Tensor.resize_as_) and from_gpu and not inputs[0].resizable():
            _move(args[0], inputs[0].clone())
        if function in (torch.Tensor.cuda, torch.Tensor.cpu):
            function, args, kwargs = torch.Tensor.to, (args[0], function.__name__), {}
        kwargs.pop("pin_memory", None)

        args = list(args)
        device = _replace_device(function, args, kwargs)
        to_gpu = from_gpu if device is None else device == "cuda"
        if function is torch.Tensor.to and to_gpu != from_gpu:
            kwargs["copy"] = True
        result = function(*args, **kwargs)
        if to_gpu:
            for tensor in _tensors([result]):
                if not any(tensor.untyped_storage() is storage for storage in inputs):
                    _put_on_gpu(tensor)
        return result


def _replace_device(function: object, args: list[Any], kwargs: dict[str, Any]) -> str | None:
    """Returns the type of the device that a call names, and writes the CPU in place of a GPU."""
    positional = function is torch.Tensor.to and len(args) > 1 and isinstance(args[1], str | int | torch.device)
    device = args[1] if positional else kwargs.get("device")
    if device is None and function in default_device._device_constructors():
        device = default_device.CURRENT_DEVICE
    if device is None:
        return None
    kind: str = "cuda" if isinstance(device, int) else torch.device(device).type
    if kind == "cuda" and positional:
        args[1] = "cpu"
    elif kind == "cuda" and function is not torch._C._nn._parse_to:
        kwargs["device"] = "cpu"
    return kind


def _tensors(values: Iterable[object]) -> list[Any]:
    flat = (item for value in values for item in (value if isinstance(value, list | tuple) else [value]))
    return [item for item in flat if isinstance(item, torch.Tensor) and torch._C._has_storage(item) and item.is_cpu]


def _storages(values: Iterable[object]) -> list[Any]:
    return [tensor.untyped_storage() for tensor in _tensors(values)]


def _put_on_gpu(tensor: Any) -> None:
    storage = tensor.untyped_storage()
    size = storage.nbytes()
    if size and not hasattr(storage, "_heddle_on_gpu"):
        room = torch.UntypedStorage(_GAP + _ALIGNMENT + size + _GAP)
        start = _GAP + -(room.data_ptr() + _GAP) % _ALIGNMENT
        _move(tensor, room[start : start + size].copy_(storage))
    else:
        storage._heddle_on_gpu = True


def _move(tensor: Any, storage: Any) -> None:
    storage._heddle_on_gpu = True
    moved = torch.empty(0, dtype=tensor.dtype, device="cpu")
    tensor.data = moved.set_(storage, tensor.storage_offset(), tensor.shape, tensor.stride())
