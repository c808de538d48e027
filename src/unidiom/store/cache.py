"""Results keyed by their content, so that unchanged work is skipped and killed work resumes.

Entries are plain files, renamed into place: jobs on a shared file system need no lock.
"""

import os
from pathlib import Path
from typing import Any

from unidiom.store.atomic import read_json, write_json
from unidiom.store.digests import digest


def cache_root() -> Path:
    if folder := os.environ.get("UNIDIOM_CACHE"):
        return Path(folder)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "unidiom"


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
        write_json(self.path(key), value)
