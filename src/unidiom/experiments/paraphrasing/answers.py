"""What a system gave for a task: a cell's file."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from unidiom.store.atomic import atomic_path, write_json


@dataclass(frozen=True)
class Answers:
    """`runs` has, for each seed, the paraphrases by sentence; or the similarities by `top` and row.

    `coverage` gives, for each form, its number of corpus sentences and whether the filters were relaxed.
    `entries` are the lexicon's entries with the most senses.
    """

    runs: list[dict[str, Any]]
    signature: dict[str, Any]
    coverage: dict[str, tuple[int, bool]] = field(default_factory=dict)
    entries: dict[str, Any] = field(default_factory=dict)
    parameters: int | None = None

    @classmethod
    def read(cls, path: str) -> Self:
        data = Path(path).read_bytes()
        return cls(**json.loads(gzip.decompress(data) if str(path).endswith(".gz") else data))

    def write(self, path: str) -> None:
        write_json(path, vars(self))


def join_parts(out: str, parts: Iterable[str], kept: str) -> None:
    """Each part answers for one shard. The copy in `kept` has no entries, as they quote the corpus."""
    whole, *others = map(Answers.read, parts)
    for other in others:
        for run, more in zip(whole.runs, other.runs, strict=True):
            run.update(more)
        whole.coverage.update(other.coverage)
        whole.entries.update(other.entries)
    if kept and not Path(kept).exists():
        with atomic_path(kept) as path:
            path.write_bytes(gzip.compress(json.dumps(vars(whole) | {"entries": {}}).encode(), mtime=0))
    whole.write(out)
