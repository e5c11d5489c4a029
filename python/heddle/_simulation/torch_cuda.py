"""The part of `torch.cuda` that tests use. Each launch has ended when it returns, so nothing here waits."""

import contextlib
import time
from types import SimpleNamespace
from typing import Any

import torch

from . import tensors
from .gpu import Attribute, Gpu


def install(gpu: Gpu) -> None:
    tensors.install(gpu)
    properties = SimpleNamespace(
        name=gpu.name(),
        total_memory=gpu.memory_bytes(),
        **{attribute.name: gpu.attribute(attribute) for attribute in Attribute},
    )
    stream = Stream()
    answers = {
        "device_count": 1,
        "current_device": 0,
        "get_device_name": properties.name,
        "get_device_capability": (properties.major, properties.minor),
        "get_device_properties": properties,
        "is_bf16_supported": properties.major >= 8,
        "is_current_stream_capturing": False,
        "current_stream": stream,
        "default_stream": stream,
        "stream": contextlib.nullcontext(),
        **dict.fromkeys(["init", "set_device", "set_stream", "synchronize", "empty_cache"]),
    }
    for name, answer in answers.items():
        setattr(torch.cuda, name, lambda *_, answer=answer, **__: answer)
    torch.cuda.is_available = lambda: not tensors.called_by_torch()
    torch.cuda.device = contextlib.nullcontext
    torch.cuda.manual_seed = torch.cuda.manual_seed_all = torch.default_generator.manual_seed
    torch.cuda.Stream, torch.cuda.Event, torch.Generator = Stream, Event, Generator


class Generator(torch.Generator):
    def __new__(cls, device: object = "cpu") -> Any:
        return super().__new__(cls)

    def __init__(self, device: object = "cpu") -> None:
        pass


class _Finished:
    def __init__(self, *_: object, **__: object) -> None:
        pass

    def query(self) -> bool:
        return True

    def synchronize(self, *_: object) -> None:
        pass


class Event(_Finished):
    """It measures the host's time."""

    wait = _Finished.synchronize

    def record(self, stream: object = None) -> None:
        self._seconds = time.perf_counter()

    def elapsed_time(self, end: "Event") -> float:
        return (end._seconds - self._seconds) * 1000


class Stream(_Finished):
    cuda_stream = 0
    wait_event = wait_stream = _Finished.synchronize

    def record_event(self, event: Event | None = None) -> Event:
        event = event or Event()
        event.record()
        return event
