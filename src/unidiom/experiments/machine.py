"""Share one machine's cores, memory and GPUs among jobs."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from unidiom.store.locks import lease

_MEMORY_SHARE = 0.85


def _container_limit(name: str) -> list[int]:
    try:
        return [int(number) for number in Path("/sys/fs/cgroup", name).read_text().split()]
    except (OSError, ValueError):  # no container, or no limit
        return []


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quota = _container_limit("cpu.max")
    return min(count, max(1, quota[0] // quota[1])) if quota else count


def memory_mb() -> int:
    return int(_MEMORY_SHARE * min([psutil.virtual_memory().total, *_container_limit("memory.max")]) / 1e6)


def gpus() -> list[str]:
    """The devices that this process may use, found without starting CUDA."""
    if (visible := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return [name for name in visible.replace(" ", "").split(",") if name not in ("", "-1", "NoDevFiles")]
    if not shutil.which("nvidia-smi"):
        return []
    listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True, check=False).stdout
    cards = [re.findall(r"UUID: ([^)]+)", card) for card in re.split(r"(?m)^GPU ", listing)]
    return [name for card in cards for name in card[1:] or card]  # a card's MIG devices stand in for it


@contextmanager
def own_gpu() -> Iterator[str | None]:
    """Wait for a device that no other job holds, and hide the rest. Enter it before torch starts."""
    if not (devices := gpus()):
        yield None
        return
    # SLURM numbers each allocation's devices afresh, and already keeps allocations apart.
    scope = f"{os.getuid()}-{os.environ.get('SLURM_JOB_ID', 'local')}"
    folder = Path(tempfile.gettempdir())
    with lease(
        {name: folder / f"unidiom-{scope}-gpu-{name.replace('/', '-')}.lock" for name in devices}
    ) as name:
        os.environ["CUDA_VISIBLE_DEVICES"] = name
        yield name
