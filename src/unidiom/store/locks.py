"""Operating-system locks, which die with their holder."""

import errno
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from unidiom.errors import UnidiomError


def _acquire(path: Path, blocking: bool, remedy: str) -> FileLock:
    """Raises `Timeout` if another process has the lock and `blocking` is off."""
    # A soft lock is a plain file, which outlives a killed holder and is then awaited for ever.
    lock = FileLock(path, thread_local=False, fallback_to_soft=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=blocking)
    except Timeout:
        raise
    except OSError as error:
        if error.errno in (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP):
            raise UnidiomError(
                f"the file system of {path.parent} has no locks; mount it with the option flock, or {remedy}"
            ) from error
        raise UnidiomError(f"cannot write {path.parent}: {error.strerror or error}; {remedy}") from error
    return lock


@contextmanager
def exclusive(path: Path, remedy: str = "use another folder") -> Iterator[None]:
    """Wait until no other process holds `path`."""
    lock = _acquire(path, True, remedy)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def lease(locks: Mapping[str, Path]) -> Iterator[str]:
    """Wait until any one of several named locks is free, and yield its name."""
    while True:
        for name, path in locks.items():
            try:
                held = _acquire(path, False, "set TMPDIR to another folder")
            except Timeout:
                continue
            try:
                yield name
            finally:
                held.release()
            return
        time.sleep(0.2)
