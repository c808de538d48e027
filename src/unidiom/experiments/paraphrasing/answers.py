"""What a system gave for a task: a cell's file."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from unidiom.store.atomic import read_json, write_json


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
        return cls(**read_json(path))

    def write(self, path: str) -> None:
        write_json(path, vars(self))


def join_parts(out: str, parts: Iterable[str]) -> None:
    """Each part answers for one shard of the expressions."""
    whole, *others = map(Answers.read, parts)
    for other in others:
        for run, more in zip(whole.runs, other.runs, strict=True):
            run.update(more)
        whole.coverage.update(other.coverage)
        whole.entries.update(other.entries)
    whole.write(out)
