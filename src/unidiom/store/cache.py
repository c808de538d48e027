"""Results keyed by their content, so that unchanged work is skipped and killed work resumes.

Entries are plain files, renamed into place: jobs on a shared file system need no lock.
A cache that cannot be written only costs time.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from unidiom.errors import UnidiomError
from unidiom.progress import log
from unidiom.store.atomic import read_json, write_json
from unidiom.store.digests import digest

_unwritable: set[Path] = set()


def cache_root() -> Path:
    if folder := os.environ.get("UNIDIOM_CACHE"):
        return Path(folder)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "unidiom"


@contextmanager
def if_writable() -> Iterator[None]:
    """Around a write to the cache: if it fails, say so once and go on."""
    try:
        yield
    except UnidiomError as error:
        if (root := cache_root()) not in _unwritable:
            _unwritable.add(root)
            cause = str(error).rpartition(": ")[2]
            log.warning("cannot write the cache %s (%s), so no work is kept; set UNIDIOM_CACHE", root, cause)


class Cache:
    """JSON values of one `kind`. `scope` is all that they depend on besides their own key."""

    def __init__(self, kind: str, *scope: Any) -> None:
        self.folder = cache_root() / kind / digest(*scope)

    def path(self, key: Any) -> Path:
        return self.folder / digest(key)

    def get(self, key: Any) -> Any | None:
        try:
            return read_json(self.path(key))
        except (OSError, ValueError):  # a damaged entry is computed again
            return None

    def put(self, key: Any, value: Any) -> None:
        with if_writable():
            write_json(self.path(key), value)
