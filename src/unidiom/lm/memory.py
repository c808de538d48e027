"""How much memory this process may use."""

import ctypes
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import psutil

_PROCESS = Path("/proc/self")
_LIMIT_FILES = {"cgroup2": "memory.max", "cgroup": "memory.limit_in_bytes"}


def memory_mb() -> int:
    """The least of the machine's memory and the limits of a container or a SLURM job, in 10^6 bytes."""
    limits = [int(text) for file in _limit_files() if (text := _read(file).strip()).isdigit()]
    return min([psutil.virtual_memory().total, *limits]) // 10**6


def return_freed_memory() -> None:
    """glibc keeps the holes that tensors of changing sizes leave, and they add up to hundreds of MB."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _limit_files() -> Iterator[Path]:
    """A limit may sit on any cgroup above this process's own: SLURM's is on the job, not on its task."""
    own = {}
    for line in _read(_PROCESS / "cgroup").splitlines():
        _, controllers, group = line.split(":", 2)
        if not controllers or "memory" in controllers.split(","):
            own["cgroup" if controllers else "cgroup2"] = PurePosixPath(group)
    for line in _read(_PROCESS / "mountinfo").splitlines():
        mount, _, system = line.partition(" - ")
        (root, folder), kind = mount.split()[3:5], system.split()[0]
        if kind in own:  # a container mounts only its own part of the tree
            groups = [group for group in (own[kind], *own[kind].parents) if group.is_relative_to(root)]
            yield from (Path(folder, group.relative_to(root), _LIMIT_FILES[kind]) for group in groups)


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8", "surrogateescape")
    except OSError:  # not Linux, or no limit here
        return ""
