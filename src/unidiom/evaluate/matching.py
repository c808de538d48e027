"""P@k: how often the gold paraphrase is among the first k."""

import sys
import unicodedata
from collections.abc import Callable, Mapping, Sequence

from unidiom.evaluate.bootstrap import Score, percentage
from unidiom.evaluate.semeval import Target
from unidiom.text.languages import language_of

Predictions = Mapping[str, Sequence[str]]  # by `Target.key`, best first

# Bands of forms, by how many sentences the corpus has for them.
COVERAGE = {
    "0": range(1),
    "1-4": range(1, 5),
    "5-15": range(5, 16),
    "16-63": range(16, 64),
    "64+": range(64, sys.maxsize),
}


def _comparable(text: str) -> str:
    return "".join(unicodedata.normalize("NFC", text).lower().split())


def gold_rank(target: Target, answers: Sequence[str]) -> int | None:
    """The place of the first right answer, counted from 1. Case and spaces are ignored."""
    right = set(map(_comparable, target.golds))
    return next((place for place, text in enumerate(answers, 1) if _comparable(text) in right), None)


def precision_at(k: int, targets: Sequence[Target], predictions: Predictions, seed: int = 0) -> Score:
    """A pair with no aligned gold, or no answer, counts as a miss."""
    hits = [bool(gold_rank(target, predictions.get(target.key, ())[:k])) for target in targets]
    return percentage(hits, [target.expression for target in targets], seed)


def head_word(target: Target, lang: str) -> list[str]:
    """The control that answers `pool` for `swimming pool`."""
    return [form.split()[0 if language_of(lang).head_first else -1]] if (form := target.form) else []


CONTROLS: dict[str, Callable[[Target, str], list[str]]] = {
    "head word": head_word,
    "unchanged": lambda _target, _lang: [],
    "deleted": lambda _target, _lang: [""],
}


def gold_is_new_word(target: Target) -> bool:
    """Whether the gold is anything but one of the expression's own words."""
    return not any(gold.lower() in (target.form or "").split() for gold in target.golds)
