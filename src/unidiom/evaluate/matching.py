"""P@k: how often the gold paraphrase is among the first k."""

from collections.abc import Mapping, Sequence

from unidiom.evaluate.bootstrap import Score, percentage
from unidiom.evaluate.semeval import Target

Predictions = Mapping[str, Sequence[str]]  # by `Target.key`, best first

_HEAD_FIRST = ("pt", "gl")


def _comparable(text: str) -> str:
    return "".join(text.lower().split())


def precision_at(k: int, targets: Sequence[Target], predictions: Predictions, seed: int = 0) -> Score:
    """Case and spaces are ignored. A pair with no aligned gold counts as a miss."""
    hits = [
        target.gold is not None and _comparable(target.gold) in map(_comparable, predictions[target.key][:k])
        for target in targets
    ]
    return percentage(hits, [target.expression for target in targets], seed)


def head_word(target: Target, lang: str) -> list[str]:
    """The control that answers `pool` for `swimming pool`."""
    return [form.split()[0 if lang in _HEAD_FIRST else -1]] if (form := target.form) else []


def gold_is_new_word(target: Target) -> bool:
    """Whether the gold is anything but one of the expression's own words."""
    return (target.gold or "").lower() not in (target.form or "").split()
