"""What the rules compute. Each record has a digest of all that decides it, and the wildcards of its file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from unidiom.experiments.data import File

Condition = dict[str, Any]  # a value for some of `config.AXES`; the rest take the config's default


def grid(**axes: Any) -> list[Condition]:
    """Every combination of the values, as Snakemake's `expand` gives for a path."""
    values = [own if isinstance(own, list) else [own] for own in axes.values()]
    return [dict(zip(axes, chosen, strict=True)) for chosen in product(*values)]


@dataclass(frozen=True, eq=False)
class Named:
    digest: str
    wildcards: dict[str, str]


@dataclass(frozen=True, eq=False)
class Model(Named):
    """`fault` says why the hub could not name its revision."""

    name: str
    fault: str


@dataclass(frozen=True, eq=False)
class Reading(Named):
    """A result that rests on data files, and perhaps on models."""

    files: dict[str, File]
    settings: dict[str, Any] = field(default_factory=dict)
    models: tuple[Model, ...] = ()


@dataclass(frozen=True, eq=False)
class Contexts(Named):
    """The corpus sentences for the forms in `gold`."""

    gold: Reading
    collection: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Scans(Named):
    """One pass over each shard serves all the splits of a benchmark that the config uses."""

    gold: list[Reading]
    shards: dict[str, str]  # paths, by digest
    settings: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Cell(Named):
    """One system's predictions for one split. It has a run for each of `settings`, which differ in a seed."""

    condition: Condition
    gold: Reading
    rule: str
    settings: list[dict[str, Any]]
    kept: str  # where the config keeps its answers for other machines, if anywhere
    models: tuple[Model, ...] = ()
    contexts: Contexts | None = None
    examples: Reading | None = None
    not_run: str = ""


@dataclass(frozen=True, eq=False)
class Similarities(Named):
    """A cell's rewritten sentences, compared by an encoder."""

    condition: Condition
    cell: Cell
    encoder: Model | Reading
    kept: str
    rule = "similarity"


@dataclass(frozen=True, eq=False)
class Scores(Named):
    """The measures of some `answers`, one a language, pooled; with `rivals`, their gain over those.

    `labels` are the columns that describe them in scores.csv.
    """

    gold: list[Reading]
    answers: list[Cell | Similarities]
    rivals: list[Cell | Similarities]
    tuning: list[Reading]
    labels: dict[str, Any]
    settings: dict[str, Any]


def model_work(record: Named) -> Iterator[Cell | Similarities]:
    """The predictions and similarities that a record rests on."""
    if isinstance(record, Scores):
        for each in record.answers + record.rivals:
            yield from model_work(each)
    elif isinstance(record, Similarities):
        yield from (record.cell, record)
    elif isinstance(record, Cell):
        yield record
