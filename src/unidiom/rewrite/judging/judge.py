"""Is a use idiomatic? A logistic regression on the mean state of its words, partway up a frozen encoder.

It is told nothing of the idiom, so it also serves those that users add.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from unidiom.lm.caches import model_cache
from unidiom.progress import track
from unidiom.rewrite.windows import window
from unidiom.store.atomic import read_json, write_json
from unidiom.store.digests import stable_hash
from unidiom.store.memo import Memo
from unidiom.text.spans import Context

if TYPE_CHECKING:
    from unidiom.lm.reader import Reader

_REACH = 14  # words on each side
_EXAMPLES_AT_ONCE = 4096
_FOLDS = 5


@dataclass(frozen=True)
class Example:
    idiom: str
    context: Context
    is_idiomatic: bool

    @property
    def text(self) -> str:
        return self.context.text


@dataclass(frozen=True)
class Judge:
    model: str
    layer: int
    weights: Sequence[float]
    bias: float

    def __call__(self, reader: "Reader", sentences: Sequence[Context]) -> np.ndarray:
        """The probability that each use is idiomatic. `reader` holds this judge's model."""
        states = reader.states([window(sentence, _REACH) for sentence in sentences], self.layer)
        return (1 + np.tanh((states @ np.array(self.weights) + self.bias) / 2)) / 2

    @classmethod
    def fit(cls, model: str, layer: int, examples: Sequence[Example], device: str = "auto") -> Self:
        """The penalty is the one with the least log loss on held-out idioms, which calibrates the judge."""
        from sklearn.linear_model import LogisticRegression
        from sklearn.model_selection import GridSearchCV, GroupKFold

        states = _remembered_states(model, layer, [window(e.context, _REACH) for e in examples], device)
        mean, spread = states.mean(0), states.std(0)
        search = GridSearchCV(
            LogisticRegression(max_iter=1000),
            {"C": np.logspace(-3.5, -2, 4)},
            scoring="neg_log_loss",
            cv=GroupKFold(_FOLDS),
        )
        labels, idioms = [e.is_idiomatic for e in examples], [e.idiom for e in examples]
        best = search.fit((states - mean) / spread, labels, groups=idioms).best_estimator_
        weights = (best.coef_[0] / spread).astype(float).round(5)
        return cls(model, layer, weights.tolist(), round(float(best.intercept_[0] - weights @ mean), 5))

    @classmethod
    def load(cls, path: str | Path) -> Self:
        return cls(**read_json(path))

    def save(self, path: str | Path) -> None:
        write_json(path, asdict(self))


@lru_cache(maxsize=1)
def reader_of(model: str, device: str) -> "Reader":
    """Loaded once, however many judges and rewriters there are."""
    from unidiom.lm.reader import Reader

    return Reader(model, device)


def _remembered_states(model: str, layer: int, contexts: Sequence[Context], device: str) -> np.ndarray:
    """Through the cache, so that a killed fit resumes and a larger one reads only what is new."""
    memo = Memo(model_cache("states", "unidiom.lm.reader", {model: "float32"}, layer))
    states = []
    for start in track(range(0, len(contexts), _EXAMPLES_AT_ONCE), "Reading"):
        part = contexts[start : start + _EXAMPLES_AT_ONCE]
        keys = [("", stable_hash(repr(context))) for context in part]
        states += memo.through(keys, part, lambda new: reader_of(model, device).states(new, layer))
        memo.release()
    return np.array(states)
