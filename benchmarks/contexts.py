"""What the paper's contexts have that ours lack: neighbouring sentences, and numbers."""

from collections import defaultdict
from collections.abc import Sequence

from workload import Workload

from unidiom.corpus.collect import tidy
from unidiom.corpus.sampling import Sample
from unidiom.evaluate.bootstrap import Score
from unidiom.evaluate.matching import precision_at
from unidiom.evaluate.semeval import Target
from unidiom.lm.models import Models
from unidiom.paraphrase.building import build_entries
from unidiom.paraphrase.settings import Settings
from unidiom.store.digests import stable_hash
from unidiom.text.rows import read_rows
from unidiom.text.spans import Context

# One sense and no reranking, so that only the candidates differ. P@20 is their recall.
SETTINGS = Settings.of(method="paper", clustering="none", rerank="none")


def _scores(samples: Sequence[tuple[str, Sample]], targets: Sequence[Target]) -> dict[str, Score]:
    models = Models.of(SETTINGS)  # uncached: no cache key knows that the engine's bound is lifted
    models.engine.max_sentences = None
    entries = build_entries(samples, SETTINGS, models)
    texts = {entry.form: [each.text for each in entry.senses[0].paraphrases] for entry in entries}
    own = [target for target in targets if target.form in texts]
    predictions = {target.key: texts[target.form] for target in own}
    return {f"P@{k}": precision_at(k, own, predictions) for k in (1, 5, 10, 20)}


def _against_the_first(runs: dict[str, list[tuple[str, Sample]]], targets: Sequence[Target]) -> dict:
    scores = {name: _scores(samples, targets) for name, samples in runs.items()}
    first, forms = next(iter(scores.values())), dict(next(iter(runs.values())))
    return {
        "forms": len(forms),
        "pairs": sum(target.form in forms for target in targets),
        **{
            name: {k: {"value": own[k].value, "gain interval": (own[k] - first[k]).interval} for k in own}
            for name, own in scores.items()
        },
    }


def measure_recall(workload: Workload, sizes: Sequence[int], forms: int) -> dict:
    """On forms that have the largest of these numbers of sentences."""
    whole = workload.samples(forms, max(sizes))
    runs = {
        f"{size} sentences": [(form, Sample(own.contexts[:size])) for form, own in whole] for size in sizes
    }
    return _against_the_first(runs, workload.targets)


def measure_paragraphs(workload: Workload) -> dict:
    """Task A has each sentence's neighbours. Half of the sentences are contexts; the others are scored."""
    sentences, paragraphs = defaultdict(list), defaultdict(list)
    for split in ("dev", "eval"):
        path = workload.mirror / f"semeval2022/SubTaskA/Data/{split}.csv"
        for row in read_rows(path, ["Language", "MWE", "Previous", "Target", "Next"]):
            target = Target(row["MWE"], tidy(row["Target"]))
            if row["Language"] == "EN" and (own := target.context) and _is_context(target):
                before, after = f"{row['Previous']} {own.before}", f"{own.after} {row['Next']}"
                sentences[target.form].append(own)
                paragraphs[target.form].append(Context.from_parts(before, own.expression, after))
    runs = {
        name: [(form, Sample(tuple(own[:16]))) for form, own in sorted(contexts.items())]
        for name, contexts in (("sentences", sentences), ("paragraphs", paragraphs))
    }
    return _against_the_first(runs, [target for target in workload.targets if not _is_context(target)])


def _is_context(target: Target) -> bool:
    return stable_hash("".join(filter(str.isalnum, target.sentence.lower()))) % 2 == 0
