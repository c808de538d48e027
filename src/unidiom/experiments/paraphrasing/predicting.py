"""Paraphrase a task's sentences with one system, and read such results back."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from unidiom.experiments.paraphrasing.collecting import read_samples
from unidiom.experiments.paraphrasing.tasks import read_task
from unidiom.lm.hub import short_name
from unidiom.lm.models import Models
from unidiom.paraphrase.building import build_entries
from unidiom.paraphrase.lexicon import Lexicon, entry_to_json
from unidiom.paraphrase.paraphraser import retrieve
from unidiom.paraphrase.settings import Settings
from unidiom.progress import log
from unidiom.store.atomic import read_json, write_json
from unidiom.store.digests import digest, file_digest, stable_hash

TOP = 10


@dataclass(frozen=True)
class Result:
    """What a system gave for a task. `answers` are by variant, such as a seed, and then by sentence or row.

    `coverage` gives, for each form, its number of corpus sentences and whether the filters were relaxed.
    """

    answers: dict[str, dict[str, Any]]
    signature: dict[str, Any]
    coverage: dict[str, tuple[int, bool]] = field(default_factory=dict)
    entries: dict[str, Any] = field(default_factory=dict)
    parameters: int | None = None

    def write(self, path: Path) -> None:
        write_json(path, asdict(self))


def read_result(shards: Sequence[str]) -> Result:
    return _joined(tuple(shards))


@cache
def _joined(shards: tuple[str, ...]) -> Result:
    result, *others = (Result(**read_json(shard)) for shard in shards)
    for other in others:
        for variant, answers in other.answers.items():
            result.answers[variant].update(answers)
        result.coverage.update(other.coverage)
        result.entries.update(other.entries)
    return result


def is_in_shard(expression: str, shard: Sequence[int]) -> bool:
    return stable_hash(expression) % shard[1] == shard[0]


def predict(
    out: Path,
    task: str,
    samples: str,
    settings: dict[str, Any],
    variants: dict[str, dict[str, Any]],
    shard: Sequence[int],
) -> None:
    """`variants` are changes to `settings` that share most model passes. `shard` is (index, count)."""
    targets = [target for target in read_task(task).sentences if is_in_shard(target.expression, shard)]
    located = {target.key: context for target in targets if (context := target.context)}
    forms = {target.form for target in targets}
    drawn = {form: sample for form, sample in read_samples(samples).items() if form in forms}
    if absent := [form for form, sample in drawn.items() if not sample.contexts]:
        log.info("not in the corpus: %s", ", ".join(absent))
    # Systems that run side by side take the forms in different orders, and so reuse each other's passes.
    order = digest(settings)
    work = [
        (form, drawn[form]) for form in sorted(drawn.keys() - absent, key=lambda f: stable_hash(order, f))
    ]

    models = Models(settings["model"], settings["engine"], cached=True)
    answers = {}
    entries: dict[str, Any] = {}
    for variant, changes in variants.items():
        chosen = Settings.of(**{**settings, **changes})
        lexicon = Lexicon(chosen, {entry.form: entry for entry in build_entries(work, chosen, models)})
        results = dict(zip(located, retrieve(lexicon, models, list(located.values())), strict=True))
        answers[variant] = {
            target.key: [each.text for each in results[target.key].paraphrases[:TOP]]
            if target.context
            else []
            for target in targets
        }
        entries = entries or {form: entry_to_json(lexicon.entries[form]) for form in sorted(lexicon.entries)}
    log.info("model passes: %d", models.passes)

    signature = {
        "model": short_name(chosen.model),
        "definer": short_name(chosen.definer) or None,
        "engine": models.engine_name,
        **chosen.model_dump(include={"method", "clustering", "rerank", "unit", "max_sentences", "seed"}),
        "epsilon": chosen.epsilon if chosen.clustering == "dbscan" else None,
        "corpus": file_digest(Path(samples))[:8],
    }
    coverage = {form: (len(sample.contexts), sample.relaxed) for form, sample in drawn.items()}
    Result(answers, signature, coverage, entries, models.parameters).write(out)
