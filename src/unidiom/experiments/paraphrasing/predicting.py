"""Paraphrase a task's sentences with `build`'s methods."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from unidiom.experiments.paraphrasing.answers import Answers
from unidiom.experiments.paraphrasing.collecting import read_contexts
from unidiom.experiments.paraphrasing.tasks import read_task
from unidiom.lm.hub import model_identity, short_name
from unidiom.lm.models import Models
from unidiom.paraphrase.building import build_entries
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


def most_senses(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (-len(entry.senses), -entry.sentences, entry.form))[
        :SHOWN_ENTRIES
    ]


def predict(out: str, gold: str, contexts: str, runs: Sequence[dict[str, Any]], shard: Sequence[int]) -> None:
    """`runs` are settings that differ in a seed. `shard` is (index, count)."""
    if Path(out).exists():  # from a batch that was killed
        return
    targets = read_task(gold).shard(*shard)
    located = {target.key: context for target in targets if (context := target.context)}
    forms = {target.form for target in targets}
    drawn = {form: sample for form, sample in read_contexts(contexts).items() if form in forms}
    work = [(form, sample) for form, sample in drawn.items() if sample.contexts]
    if absent := [form for form, sample in drawn.items() if not sample.contexts]:
        log.info("not in the corpus: %s", ", ".join(absent))

    models, answers = Models.of(Settings.of(**runs[0]), cached=True), []
    for run in runs:
        settings = Settings.of(**run)
        entries = build_entries(work, settings, models)
        lexicon = Lexicon(settings, {entry.form: entry for entry in entries})
        results = dict(zip(located, retrieve(lexicon, models, list(located.values())), strict=True))
        texts = {key: [each.text for each in result.paraphrases[:TOP]] for key, result in results.items()}
        answers.append({target.key: texts.get(target.key, []) for target in targets})
    log.info("model passes: %d", models.passes)

    signature = {
        "model": short_name(settings.model),
        "revision": model_identity(settings.model).rpartition("@")[2][:8],
        "definer": short_name(settings.definer) or None,
        "engine": models.engine_name,
        "precision": models.precision,
        **settings.model_dump(include=_ALWAYS_SIGNED),
        **settings.model_dump(exclude=_SIGNED_APART, exclude_defaults=True),
        "rerank_seed": tuple(run["rerank_seed"] for run in runs if any(run["rerank_seed"] for run in runs)),
        "epsilon": settings.epsilon if settings.clustering == "dbscan" else None,
        "corpus": file_digest(Path(contexts))[:8],
    }
    coverage = {form: (len(sample.contexts), sample.relaxed) for form, sample in drawn.items()}
    shown = {entry.form: entry_to_json(entry) for entry in most_senses(entries)}
    Answers(answers, signature, coverage, shown, models.parameters).write(out)
