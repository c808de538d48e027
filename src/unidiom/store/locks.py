"""Operating-system locks, which die with their holder."""

import os
import socket
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from unidiom.errors import UnidiomError

_claims: dict[Path, FileLock] = {}


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Wait until no other process holds `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path):
        yield


@contextmanager
def lease(locks: Mapping[str, Path]) -> Iterator[str]:
    """Wait until any one of several named locks is free, and yield its name."""
    while True:
        for name, path in locks.items():
            try:
                held = FileLock(path).acquire(blocking=False)
            except Timeout:
                continue
            with held:
                yield name
            return
        time.sleep(0.2)


def claim(folder: Path, run: str) -> None:
    """Keep a folder for this process until it ends, or say who has it."""
    folder = folder.resolve()
    if folder in _claims:
        return
    holder = folder / ".running"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock", thread_local=False)
        lock.acquire(blocking=False)
        holder.write_text(f"the run {run!r} (process {os.getpid()} on {socket.gethostname()})", "utf-8")
    except Timeout:
        who = holder.read_text("utf-8") if holder.exists() else "another run"
        raise UnidiomError(f"{who} is working in {folder}; wait for it, or stop it") from None
    except OSError as error:
        raise UnidiomError(f"cannot write {folder}: {error.strerror or error}") from error
    _claims[folder] = lock
