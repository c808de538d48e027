"""The CATCHPHRASE sweep: each pair is scored once a vectorizer, and thresholds are tried on those scores."""

from collections.abc import Mapping, Sequence
from statistics import fmean, pstdev
from typing import Any

from rapidfuzz.fuzz import partial_ratio

from unidiom.evaluate.catchphrase import Example, read_examples, score
from unidiom.experiments.scores import signature, write_scores
from unidiom.find.allusions import AllusionDetector
from unidiom.find.asmr.match import MATCHERS
from unidiom.find.asmr.snowclones import asmr_scores
from unidiom.find.asmr.tfidf import Grams
from unidiom.find.finder import Finder
from unidiom.store.atomic import write_json

VECTORIZERS = [
    Grams(analyzer, *sizes)
    for sizes in ((1, 2), (1, 3), (2, 3), (2, 4), (3, 4), (3, 5), (4, 5), (4, 6))
    for analyzer in ("word", "char", "char_wb")
]
THRESHOLDS = [tenths / 10 for tenths in range(1, 11)]  # with the vectorizers, the paper's 240 settings
BEST_SETTINGS = 10  # of train, and as many of val

Splits = dict[str, list[Example]]
Run = dict[str, float]


def score_snowclones(out: str, curves: str, files: Mapping[str, str]) -> None:
    """`curves` gets what Figure 1 shows."""
    splits = {split: read_examples(files[split]) for split in ("train", "val", "test")}
    tuning, test = splits["train"] + splits["val"], splits["test"]
    rows, drawn = [], {}
    for mode in MATCHERS:
        runs, vectorizer, curve = _sweep(splits, mode)
        rows += _rows(f"ASMR {mode}", runs, mode=mode)
        drawn[f"{mode}: {vectorizer}"] = curve

    known, new = ([partial_ratio(seed, sentence) for seed, sentence, _ in split] for split in (tuning, test))
    threshold = max(range(101), key=lambda threshold: _metrics(tuning, known, threshold)["F"])
    rows += _rows("partial_ratio (control)", [_metrics(test, new, threshold)], threshold=threshold)
    for name, mode in {"find": "variants", "find --mode combined": "combined"}.items():
        finders = {seed: Finder([seed], mode=mode) for seed in {example.seed for example in test}}
        rows += _rows(
            name, [_metrics(test, [bool(finders[seed](text)) for seed, text, _ in test])], mode=mode
        )
    detector = AllusionDetector([(seed, text) for seed, text, _ in tuning], [label for *_, label in tuning])
    supervised = _metrics(test, [detector(seed, text) for seed, text, _ in test])
    rows += _rows(
        "best (supervised)", [supervised], layers="+".join(detector.layers), threshold=detector.threshold
    )

    for split, examples in {**splits, "total": tuning + test}.items():
        tokens, positive = (
            sum(len(text.split()) for _, text, _ in examples),
            sum(label for *_, label in examples),
        )
        sizes = {"Tokens": tokens, "Sentences": len(examples), "Snowclones": positive}
        rows += [{"split": split, "measure": name, "value": size} for name, size in sizes.items()]
    write_json(curves, drawn)
    write_scores(out, rows, benchmark="catchphrase", split="test", lang="en")


def _rows(method: str, runs: Sequence[Run], **settings: Any) -> list[dict[str, Any]]:
    values = {name: fmean(run[name] for run in runs) for name in runs[0]}
    values |= {"SD of F": pstdev(run["F"] for run in runs)} if len(runs) > 1 else {}
    return [
        {"method": method, "measure": k, "value": v, "signature": signature(settings)}
        for k, v in values.items()
    ]


def _metrics(examples: Sequence[Example], scores: Sequence[float], threshold: float = 1) -> Run:
    found = score(examples, [value >= threshold for value in scores])
    return {"Recall": found.recall, "Precision": found.precision, "F": found.f, "Accuracy": found.accuracy}


def _sweep(splits: Splits, mode: str) -> tuple[list[Run], str, list[Run]]:
    """The test runs of the best settings; and the best vectorizer, with its runs at each threshold."""
    scores = {
        split: asmr_scores([(seed, sentence) for seed, sentence, _ in examples], mode, VECTORIZERS)
        for split, examples in splits.items()
    }

    def metrics(split: str, grams: Grams, threshold: float) -> Run:
        return _metrics(splits[split], scores[split][grams], threshold)

    settings = [(grams, threshold) for grams in VECTORIZERS for threshold in THRESHOLDS]
    f = {
        split: {setting: metrics(split, *setting)["F"] for setting in settings} for split in ("train", "val")
    }
    chosen = [s for own in f.values() for s in sorted(own, key=own.__getitem__, reverse=True)[:BEST_SETTINGS]]
    # The paper draws the run that was best on test; ours is the best on train and val.
    drawn, _ = max(settings, key=lambda setting: f["train"][setting] + f["val"][setting])
    return (
        [metrics("test", *setting) for setting in chosen],
        f"{drawn.analyzer} {drawn.shortest}-{drawn.longest}-grams",
        [{"Threshold": level, **metrics("test", drawn, level)} for level in (0.0, *THRESHOLDS)],
    )
