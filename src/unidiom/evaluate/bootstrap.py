"""Scores with 95% intervals, from a seeded bootstrap over expression types.

Sentences of one expression succeed or fail together, so whole types are drawn. The draws depend only on
the groups and the seed, so the difference of two systems' scores is a paired test.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

RESAMPLES = 1000


@dataclass(frozen=True)
class Score:
    """`draws[0]` is the score itself; the rest are its resamples."""

    draws: np.ndarray = field(repr=False)

    @property
    def value(self) -> float | None:
        return float(self.draws[0]) if np.isfinite(self.draws[0]) else None

    @property
    def interval(self) -> tuple[float, float] | None:
        resamples = self.draws[1:][np.isfinite(self.draws[1:])]
        if not len(resamples):
            return None
        low, high = np.percentile(resamples, [2.5, 97.5])
        return float(low), float(high)

    def __sub__(self, other: "Score") -> "Score":
        return Score(self.draws - other.draws)

    @classmethod
    def mean(cls, scores: Sequence["Score"]) -> Self:
        return cls(np.mean([score.draws for score in scores], axis=0))


def resampled_weights(groups: Sequence[str | None], seed: int) -> np.ndarray:
    """How often each row counts in each draw. Rows of group None are drawn singly, apart from the rest."""
    random = np.random.default_rng(seed)
    weights = np.ones((RESAMPLES + 1, len(groups)))
    grouped = [index for index, group in enumerate(groups) if group is not None]
    single = [index for index, group in enumerate(groups) if group is None]
    for rows, names in ((grouped, [groups[index] for index in grouped]), (single, single)):
        if rows:
            units, unit_of_row = np.unique(np.array(names), return_inverse=True)
            counts = random.multinomial(len(units), np.full(len(units), 1 / len(units)), RESAMPLES)
            weights[1:, rows] = counts[:, unit_of_row]
    return weights


def percentage(hits: Sequence[float], groups: Sequence[str | None], seed: int = 0) -> Score:
    weights = resampled_weights(groups, seed)
    with np.errstate(invalid="ignore"):
        return Score(100 * (weights @ np.array(hits, dtype=float)) / weights.sum(1))


def _centred_ranks(values: Sequence[float], weights: np.ndarray) -> np.ndarray:
    """Each row's rank in each draw, ties averaged, minus the mean rank."""
    order = np.argsort(values)
    _, level, sizes = np.unique(values, return_inverse=True, return_counts=True)
    tied = np.add.reduceat(weights[:, order], np.cumsum(sizes) - sizes, axis=1)
    return (tied.cumsum(1) - tied / 2 - tied.sum(1, keepdims=True) / 2)[:, level]


def spearman(
    gold: Sequence[float], system: Sequence[float], groups: Sequence[str | None], seed: int = 0
) -> Score:
    """Spearman's rank correlation, times 100."""
    if not groups:
        return Score(np.full(RESAMPLES + 1, np.nan))
    weights = resampled_weights(groups, seed)
    first, second = _centred_ranks(gold, weights), _centred_ranks(system, weights)
    spread = np.sqrt((weights * first**2).sum(1) * (weights * second**2).sum(1))
    with np.errstate(invalid="ignore"):
        return Score(100 * (weights * first * second).sum(1) / spread)
