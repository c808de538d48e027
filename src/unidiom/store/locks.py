"""Operating-system locks, which die with their holder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Wait until no other process holds `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path):
        yield
