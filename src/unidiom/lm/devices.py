"""Where a model runs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import torch

from unidiom.errors import UnidiomError, first_line
from unidiom.progress import log

_LEAST_ROOM = 10**9  # bytes; a GPU with less could not hold even a base model and a batch


@cache
def choose_device(name: str) -> torch.device:
    """`auto` is the first GPU that works and has room, else the CPU."""
    if not re.fullmatch(r"auto|cpu|mps|cuda(:(0|[1-9][0-9]?))?", name):
        raise UnidiomError(f"unknown device {name!r}; use auto, cpu, cuda, cuda:N or mps")
    if name != "auto":
        if fault := _fault(name):
            raise UnidiomError(f"cannot use the device {name} ({fault}); use auto or cpu")
        return torch.device(name)
    for gpu in (f"cuda:{number}" for number in range(torch.cuda.device_count())):
        if not (fault := _fault(gpu, _LEAST_ROOM)):
            log.info("running on %s, %s", gpu, torch.cuda.get_device_name(gpu))
            return torch.device(gpu)
        log.warning("not using %s (%s)", gpu, fault)
    return torch.device("cpu")


def _fault(device: str, room: int = 0) -> str | None:
    """A GPU that is visible may still be full, taken, or too old for this build of torch."""
    try:
        torch.empty(room, dtype=torch.uint8, device=device)
        ones = torch.ones(2, 2, device=device)
        (ones @ ones).cpu()
    except (RuntimeError, AssertionError) as error:
        return first_line(error).split(". ")[0]
    return None


def has_bfloat16(gpu: torch.device) -> bool:
    if gpu.type != "cuda":
        return False
    with torch.cuda.device(gpu):
        return torch.cuda.is_bf16_supported(including_emulation=False)


@contextmanager
def within_memory() -> Iterator[None]:
    """Around anything that puts tensors on a device."""
    try:
        yield
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        raise UnidiomError(
            "the model ran out of memory; use a smaller model, a larger GPU, or the device cpu"
        ) from error


def is_out_of_memory(error: RuntimeError) -> bool:
    """Only CUDA's allocator raises torch's own class. cuBLAS, MIG, MPS and the CPU say it in words."""
    words = re.search("out of memory|ALLOC_FAILED|can't allocate memory|NVML_SUCCESS == r ", str(error))
    return isinstance(error, torch.OutOfMemoryError) or bool(words)
