"""What a system gave for a task: a file of predictions or of similarities, with its record beside it."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from unidiom.errors import UnidiomError
from unidiom.evaluate.semeval import Target
from unidiom.evaluate.tasks import Task
from unidiom.store.atomic import atomic_path, read_json, write_json
from unidiom.store.digests import file_digest
from unidiom.text.rows import read_rows

Record = dict[str, Any]  # what made a result: its settings, code and models

TOPS = (1, 3)  # how many paraphrases a similarity averages over
_KEPT = 20  # paraphrases: all of the paper's candidates
_Row = tuple[str, str, list[Any], str]  # a seed, an id, its values and its sense


@dataclass(frozen=True)
class Answers:
    """By id: the paraphrases, best first, or the similarity for each of `TOPS`. Each file has a record."""

    values: dict[str, list[Any]]
    records: list[Record]
    senses: dict[str, str] = field(default_factory=dict)

    @property
    def coverage(self) -> dict[str, Any]:
        """For each form, its number of corpus sentences, and whether the filters were relaxed."""
        return {form: found for record in self.records for form, found in record.get("coverage", {}).items()}

    def answered(self, tasks: Iterable[Task]) -> dict[str, str]:
        """The id that holds the answers for each sentence. Rows with the same sentence share them."""
        return {each.key: each.id for task in tasks for each in task.whole if each.id in self.values}

    def paraphrases(self, tasks: Iterable[Task]) -> dict[str, list[str]]:
        return {key: self.values[id_] for key, id_ in self.answered(tasks).items()}

    def similarities(self, top: int) -> dict[str, float]:
        return {id_: own[TOPS.index(top)] for id_, own in self.values.items()}


def write_predictions(
    out: str, beside: str, task: Task, runs: Mapping[int, Mapping], record: Record, senses: Mapping[str, int]
) -> None:
    """`runs` has each seed's paraphrases by id. A sentence without any gets one row, with no rank."""
    numbers = {id_: str(sense + 1) for id_, sense in senses.items()}
    rows = [
        (target.id, *each, numbers.get(target.id), seed)
        for seed, run in runs.items()
        for target in task.sentences(record.get("shard"))
        for each in [(str(n), text) for n, text in enumerate(run.get(target.id, [])[:_KEPT], 1)] or [("", "")]
    ]
    _write(out, beside, pd.DataFrame(rows, columns=["id", "rank", "paraphrase", "sense", "seed"]), record)


def write_similarities(out: str, beside: str, runs: Mapping[str, Sequence[Mapping]], record: Record) -> None:
    """`runs` has, for each seed and each of `TOPS`, the similarities by id."""
    rows = [(id_, seed, *(top[id_] for top in own)) for seed, own in runs.items() for id_ in own[0]]
    _write(out, beside, pd.DataFrame(rows, columns=["id", "seed", *(f"top{top}" for top in TOPS)]), record)


def _write(out: str, beside: str, table: pd.DataFrame, record: Record) -> None:
    with atomic_path(out) as path:
        path.write_bytes(gzip.compress(table.to_csv(index=False).encode(), mtime=0))
    write_json(beside, record)


def read_runs(paths: Iterable[str], tasks: Sequence[Task]) -> dict[str, Answers]:
    """By seed, with the shards and languages of each joined."""
    runs: dict[str, Answers] = defaultdict(lambda: Answers({}, []))
    for path in map(Path, paths):
        read = _read_kept if path.name.endswith(".json.gz") else _read
        record, rows = read(path, [target for task in tasks for target in task.whole])
        for seed, id_, values, sense in rows:
            runs[seed].values[id_], runs[seed].senses[id_] = values, sense
        for seed in dict.fromkeys(seed for seed, *_ in rows):
            runs[seed].records.append(record)
    return dict(runs)


def _read(path: Path, targets: Sequence[Target]) -> tuple[Record, list[_Row]]:
    """Only the workflow's own files have a record."""
    is_ours = path.name in ("predictions.csv.gz", "similarities.csv.gz")
    record = read_json(path.with_suffix("").with_suffix(".json")) if is_ours else {}
    if "encoder" in record:
        table = pd.read_csv(path, dtype={"id": str, "seed": str}, float_precision="round_trip")
        return record, [(seed, id_, own, "") for id_, seed, *own in table.itertuples(index=False)]
    ids, senses = {target.id for target in targets}, {}
    ranked: dict[tuple[str, str], dict[float, str]] = {}
    for row in read_rows(path, ["id", "rank", "paraphrase"], optional=["sense", "seed"]):
        if (id_ := row["id"].strip()) not in ids:
            raise row.error(f"no row with an expression has the id {id_!r} in this split and language")
        own, senses[id_] = ranked.setdefault((row["seed"].strip() or "0", id_), {}), row["sense"]
        if row["rank"].strip() or row["paraphrase"].strip():
            if (rank := row.number("rank")) in own:
                raise row.error(f"the id {id_} has the rank {rank:g} twice; remove one")
            own[rank] = row["paraphrase"].strip()
    if not (ranked or is_ours):  # one of our shards may have no expression
        raise UnidiomError(f"{path} has no rows under its header")
    rows = [
        (seed, id_, [own[rank] for rank in sorted(own)], senses[id_]) for (seed, id_), own in ranked.items()
    ]
    return record or {"answers": file_digest(path)[:8]}, rows


def _read_kept(path: Path, targets: Sequence[Target]) -> tuple[Record, list[_Row]]:
    """The format of the former key `kept`, which files paraphrases by a digest of the sentence."""
    kept, ids = json.loads(gzip.decompress(path.read_bytes())), {target.key: target.id for target in targets}
    record, rows = kept["signature"] | {key: kept[key] for key in ("coverage", "parameters")}, []
    for seed, run in zip(map(str, record.get("rerank_seed") or [0]), kept["runs"], strict=True):
        if path.name.startswith("similarities"):
            rows += [(seed, id_, [run[str(top)][id_] for top in TOPS], "") for id_ in run["1"]]
        else:
            rows += [(seed, ids[key], texts, "") for key, texts in run.items() if key in ids]
    return record, rows
