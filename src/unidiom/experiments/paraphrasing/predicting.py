"""Paraphrase a task's sentences with `build`'s methods."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from unidiom.evaluate.semeval import Target
from unidiom.experiments.paraphrasing.answers import Answers
from unidiom.experiments.paraphrasing.collecting import read_contexts
from unidiom.experiments.paraphrasing.tasks import read_task
from unidiom.lm.hub import model_identity, short_name
from unidiom.lm.models import Models
from unidiom.paraphrase.building import build_variants
from unidiom.paraphrase.lexicon import Lexicon, entry_to_json
from unidiom.paraphrase.paraphraser import retrieve
from unidiom.paraphrase.records import Entry
from unidiom.paraphrase.settings import Settings
from unidiom.progress import log
from unidiom.store.digests import file_digest

TOP = 20  # all of the paper's candidates
SHOWN_ENTRIES = 6

_ALWAYS_SIGNED = {"method", "clustering", "rerank", "unit", "max_sentences", "seed"}
_SIGNED_APART = {"lang", "model", "definer", "engine", "precision", "epsilon"}
_CLUSTERING = {"clustering", "epsilon", "min_to_cluster"}

Runs = Sequence[dict[str, Any]]  # a cell's settings, which differ in a seed


def most_senses(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (-len(entry.senses), -entry.sentences, entry.form))[
        :SHOWN_ENTRIES
    ]


def predict(
    parts: Sequence[str],
    gold: Sequence[str],
    contexts: Sequence[str],
    runs: Sequence[Runs],
    shard: Sequence[int],
) -> None:
    """Write each cell's part, unless a batch that was killed has. `shard` is (index, count)."""
    alike = defaultdict(list)
    for out, task, drawn, own in zip(parts, gold, contexts, runs, strict=True):
        if not Path(out).exists():
            shared = [{key: run[key] for key in sorted(run.keys() - _CLUSTERING)} for run in own]
            alike[task, drawn, repr(shared)].append((out, own))
    for (task, drawn, _), cells in alike.items():
        _predict_together(cells, read_task(task).shard(*shard), drawn)


def _predict_together(cells: Sequence[tuple[str, Runs]], targets: Sequence[Target], contexts: str) -> None:
    """The cells differ only in how they cluster."""
    located = {target.key: context for target in targets if (context := target.context)}
    forms = {target.form for target in targets}
    drawn = {form: sample for form, sample in read_contexts(contexts).items() if form in forms}
    work = [(form, sample) for form, sample in drawn.items() if sample.contexts]
    if absent := [form for form, sample in drawn.items() if not sample.contexts]:
        log.info("not in the corpus: %s", ", ".join(absent))
    coverage = {form: (len(sample.contexts), sample.relaxed) for form, sample in drawn.items()}

    variants = [[Settings.of(**run) for run in runs] for _, runs in cells]
    models = Models.of(variants[0][0], cached=True)
    built = [build_variants(work, of_seed, models) for of_seed in zip(*variants, strict=True)]
    for (out, _), runs, *entries in zip(cells, variants, *built, strict=True):
        answers = []
        for settings, own in zip(runs, entries, strict=True):
            lexicon = Lexicon(settings, {entry.form: entry for entry in own})
            results = dict(zip(located, retrieve(lexicon, models, list(located.values())), strict=True))
            texts = {key: [each.text for each in result.paraphrases[:TOP]] for key, result in results.items()}
            answers.append({target.key: texts.get(target.key, []) for target in targets})
        shown = {entry.form: entry_to_json(entry) for entry in most_senses(entries[-1])}
        Answers(answers, _signature(runs, models, contexts), coverage, shown, models.parameters).write(out)
    log.info("model passes: %d", models.passes)


def _signature(runs: Sequence[Settings], models: Models, contexts: str) -> dict[str, Any]:
    settings, seeds = runs[-1], tuple(run.rerank_seed for run in runs)
    return {
        "model": short_name(settings.model),
        "revision": model_identity(settings.model).rpartition("@")[2][:8],
        "definer": short_name(settings.definer) or None,
        "engine": models.engine_name,
        "precision": models.precision,
        **settings.model_dump(include=_ALWAYS_SIGNED),
        **settings.model_dump(exclude=_SIGNED_APART, exclude_defaults=True),
        "rerank_seed": seeds if any(seeds) else (),
        "epsilon": settings.epsilon if settings.clustering == "dbscan" else None,
        "corpus": file_digest(Path(contexts))[:8],
    }
