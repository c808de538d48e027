"""Many small arrays in the cache, filed in groups so that they make few files."""

import uuid
import zipfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from unidiom.store.atomic import atomic_path
from unidiom.store.cache import Cache, if_writable

T = TypeVar("T")

Arrays = dict[int, np.ndarray]
Key = tuple[str, int]  # a group, and a key within it


class Memo:
    """Flat float32 arrays by group and key. Without a cache they live only until `release`.

    Each writer adds a file of its own to a group's folder, so concurrent jobs lose nothing.
    """

    def __init__(self, cache: Cache | None) -> None:
        self._cache = cache
        self._known: dict[str, Arrays] = {}
        self._new: dict[str, Arrays] = {}

    def through(
        self, keys: Sequence[Key], items: Sequence[T], compute: Callable[[list[T]], Iterable[np.ndarray]]
    ) -> list[np.ndarray]:
        """Each item's array. Those not yet known are computed in one call, each once."""
        new = {key: item for key, item in zip(keys, items, strict=True) if key[1] not in self._group(key[0])}
        for key, value in zip(new, compute(list(new.values())) if new else (), strict=True):
            self.put(*key, value)
        return [self._group(group)[key] for group, key in keys]

    def put(self, group: str, key: int, value: np.ndarray) -> None:
        flat = np.array(value, dtype=np.float32).ravel()
        self._group(group)[key] = self._new.setdefault(group, {})[key] = flat

    def release(self) -> None:
        """Write what is new to the cache, and free the memory."""
        for group, arrays in self._new.items():
            if self._cache:
                with if_writable(), atomic_path(self._cache.path(group) / f"{uuid.uuid4().hex}.npz") as path:
                    ends = np.cumsum([len(array) for array in arrays.values()])
                    np.savez(path, keys=list(arrays), ends=ends, values=np.concatenate([*arrays.values()]))
        self._known, self._new = {}, {}

    def _group(self, group: str) -> Arrays:
        if group not in self._known:
            arrays = self._known[group] = {}
            for path in _files(self._cache, group) if self._cache else ():
                try:
                    with np.load(path, allow_pickle=False) as file:
                        values = np.split(file["values"], file["ends"][:-1])
                        arrays.update(zip(file["keys"].tolist(), values, strict=True))
                except (OSError, ValueError, EOFError, KeyError, zipfile.BadZipFile):
                    continue  # a damaged file is computed again
        return self._known[group]


def _files(cache: Cache, group: str) -> list[Path]:
    try:
        return list(cache.path(group).glob("[!.]*.npz"))
    except OSError:
        return []
