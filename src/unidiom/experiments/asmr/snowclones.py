"""The CATCHPHRASE sweep: each pair is scored once a vectorizer, and thresholds are tried on those scores."""

from collections.abc import Sequence
from pathlib import Path

from rapidfuzz.fuzz import partial_ratio

from unidiom.evaluate.catchphrase import Example, read_examples, score
from unidiom.find.allusions import AllusionDetector
from unidiom.find.match import MATCHERS
from unidiom.find.rank import Grams
from unidiom.find.snowclones import asmr_scores
from unidiom.store.atomic import write_json

VECTORIZERS = [
    Grams(analyzer, *sizes)
    for sizes in ((1, 2), (1, 3), (2, 3), (2, 4), (3, 4), (3, 5), (4, 5), (4, 6))
    for analyzer in ("word", "char", "char_wb")
]
THRESHOLDS = [tenths / 10 for tenths in range(1, 11)]  # with the vectorizers, the paper's 240 settings
BEST_SETTINGS = 10  # of train, and as many of val

Splits = dict[str, list[Example]]


def score_snowclones(out: Path, files: dict[str, str]) -> None:
    splits = {split: read_examples(files[split]) for split in ("train", "val", "test")}
    tuning, test = splits["train"] + splits["val"], splits["test"]
    write_json(
        out,
        {
            "sizes": {split: _size(examples) for split, examples in splits.items()},
            "asmr": {mode: _sweep(splits, mode) for mode in MATCHERS},
            "control": _control(tuning, test),
            "best": _best(tuning, test),
        },
    )


def _size(examples: Sequence[Example]) -> tuple[int, int, int]:
    tokens = sum(len(example.sentence.split()) for example in examples)
    return tokens, len(examples), sum(example.label for example in examples)


def _metrics(examples: Sequence[Example], scores: Sequence[float], threshold: float) -> dict[str, float]:
    return score(examples, [value >= threshold for value in scores])._asdict()


def _sweep(splits: Splits, mode: str) -> dict:
    scores = {
        split: asmr_scores([(seed, sentence) for seed, sentence, _ in examples], mode, VECTORIZERS)
        for split, examples in splits.items()
    }

    def metrics(split: str, grams: Grams, threshold: float) -> dict[str, float]:
        return _metrics(splits[split], scores[split][grams], threshold)

    settings = [(grams, threshold) for grams in VECTORIZERS for threshold in THRESHOLDS]
    f = {
        split: {setting: metrics(split, *setting)["f"] for setting in settings} for split in ("train", "val")
    }
    chosen = [s for own in f.values() for s in sorted(own, key=own.__getitem__, reverse=True)[:BEST_SETTINGS]]
    # The paper draws the run that was best on test; ours is the best on train and val.
    drawn, _ = max(settings, key=lambda setting: f["train"][setting] + f["val"][setting])
    return {
        "runs": [metrics("test", *setting) for setting in chosen],
        "vectorizer": f"{drawn.analyzer} {drawn.shortest}-{drawn.longest}-grams",
        "curve": [(threshold, metrics("test", drawn, threshold)) for threshold in (0.0, *THRESHOLDS)],
    }


def _control(tuning: Sequence[Example], test: Sequence[Example]) -> dict:
    known, new = ([partial_ratio(seed, sentence) for seed, sentence, _ in split] for split in (tuning, test))
    threshold = max(range(101), key=lambda threshold: _metrics(tuning, known, threshold)["f"])
    return {"runs": [_metrics(test, new, threshold)], "setting": {"threshold": threshold}}


def _best(tuning: Sequence[Example], test: Sequence[Example]) -> dict:
    detector = AllusionDetector([(seed, text) for seed, text, _ in tuning], [label for *_, label in tuning])
    return {
        "runs": [score(test, [detector(seed, sentence) for seed, sentence, _ in test])._asdict()],
        "setting": {"layers": "+".join(detector.layers), "threshold": detector.threshold},
    }
