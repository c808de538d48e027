"""How is a use meant: literally, as a mention of the words, in one of the dictionary's meanings, or in none?

Each question is a logistic regression on what a frozen encoder reads. None knows an idiom by name, so the
judge also serves those that users add.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from unidiom.lm.judging.evidence import Case, States, cues, in_place, states_of, topics
from unidiom.store.atomic import read_json, write_json

if TYPE_CHECKING:
    from unidiom.lm.reader import Reader

_JUDGES = Path(__file__).with_name("judges")
# No data set labels senses, so two priors are assumed: this one, and that a sense is as common as 1 / rank.
_UNLISTED = 1 / 30  # of figurative uses, those that have a meaning which the dictionary lacks


class Verdict(NamedTuple):
    """Probabilities, which sum to 1."""

    literal: float
    mentioned: float
    none: float  # figurative, but in none of the meanings
    meanings: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Judge:
    """Each array of weights ends in its bias."""

    model: str
    layer: int
    scales: np.ndarray
    literal: np.ndarray  # on `features`
    mentioned: np.ndarray  # the same
    topic: np.ndarray  # on `topics`: is this the meaning, or is it another idiom's?
    rivals: np.ndarray  # on `rival_features`: which of an idiom's own meanings is it?

    def __call__(self, reader: "Reader", cases: Sequence[Case], compare: bool = True) -> list[Verdict]:
        """`reader` holds this judge's model. Without `compare`, rank alone shares out the meanings' sum."""
        states = states_of(partial(reader.states, layer=self.layer), cases).scaled(self.scales)
        rows, near = features(cases, states), topics(states)
        contested = [at for at, case in enumerate(cases) if compare and len(case.meanings) > 1]
        compared = rival_features(reader, [cases[at] for at in contested], [near[at] for at in contested])
        scores = {at: _logit(own, self.rivals) for at, own in zip(contested, compared, strict=True)}
        verdicts = []
        for at, case in enumerate(cases):
            mentioned, literal = (_chance(_logit(rows[at], own)) for own in (self.mentioned, self.literal))
            figurative, priors = (1 - mentioned) * (1 - literal), -np.log1p(range(len(case.meanings)))
            odds = _shares(priors) @ np.exp(_logit(near[at][: len(priors), None], self.topic))
            none = float(figurative * _UNLISTED / (_UNLISTED + (1 - _UNLISTED) * odds))
            meanings = (figurative - none) * _shares(priors + scores.get(at, 0))
            verdicts.append(Verdict((1 - mentioned) * literal, mentioned, none, tuple(meanings.tolist())))
        return verdicts

    @classmethod
    def load(cls, path: str | Path) -> Self:
        stored = read_json(path)
        return cls(stored.pop("model"), stored.pop("layer"), **{k: np.array(v) for k, v in stored.items()})

    def save(self, path: str | Path) -> None:
        arrays = {f.name: getattr(self, f.name).astype(float).round(5).tolist() for f in fields(self)[2:]}
        write_json(path, {"model": self.model, "layer": self.layer, **arrays})


@cache
def judge_of(lang: str) -> Judge:
    """The shipped one. Portuguese's reads a multilingual model, so it serves every language but English."""
    return Judge.load(_JUDGES / ("en.json" if lang == "en" else "pt.json"))


def features(cases: Sequence[Case], states: States) -> np.ndarray:
    return np.hstack([states.use, states.context, states.idiom, cues(cases, states)])


def rival_features(reader: "Reader", cases: Sequence[Case], near: Sequence[np.ndarray]) -> list[np.ndarray]:
    """For each meaning: its topic, its log probability in the use's place, and its length, which costs."""
    contexts = [context for case in cases for context in in_place(case)]
    scores = reader.log_probabilities(contexts, in_turn=True)
    rows = zip(scores, (len(context.expression.split()) for context in contexts), strict=True)
    return [np.column_stack([own, list(islice(rows, len(own)))]) for own in near]


@lru_cache(maxsize=1)
def reader_of(model: str, device: str) -> "Reader":
    """Loaded once, however many judges and rewriters there are."""
    from unidiom.lm.reader import Reader

    return Reader(model, device)


def _logit(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return rows @ weights[:-1] + weights[-1]


def _chance(logit: np.ndarray) -> float:
    return float(1 + np.tanh(logit / 2)) / 2


def _shares(logits: np.ndarray) -> np.ndarray:
    return np.exp(logits - np.logaddexp.reduce(logits))
