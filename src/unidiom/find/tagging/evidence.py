"""What a training file says about each proposed expression, as a row of numbers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from unidiom.find.rank import similarity
from unidiom.find.tagging.cues import OWN_CUES, Proposal, describe
from unidiom.find.tagging.proposals import FamiliarShapes, KnownExpressions, gap
from unidiom.find.tagging.tuning import gold_places
from unidiom.text.cupt import Sentence

_FOLDS = 10
_SMOOTHING = 2  # proposals' worth of the overall rate
_EXAMPLES = 50  # of an expression, to compare with


class Measured(NamedTuple):
    proposals: list[Proposal]
    rows: np.ndarray
    is_seen: np.ndarray
    rates: np.ndarray  # how often the proposal's lemmas are annotated where they occur


class Evidence:
    """Proposes expressions, and measures them against a training file.

    The file's own proposals, in `training`, are each measured against the other nine tenths of it. They look
    as new text will, with expressions that were never seen, and their own labels do not show through.
    """

    def __init__(self, train: Sequence[Sentence]) -> None:
        self.known, self._shapes = KnownExpressions(train), FamiliarShapes(train)
        proposals, gold = self._propose(train), gold_places(train)
        labels = np.array([(p.sentence, p.positions) in gold for p in proposals], dtype=bool)
        folds = np.array([p.sentence * _FOLDS // len(train) for p in proposals], dtype=int)
        examples: dict[tuple, dict[tuple, None]] = defaultdict(dict)
        for row in np.flatnonzero(labels):
            examples[proposals[row].lemmas][folds[row], proposals[row].forms, proposals[row].tags] = None
        self._examples = {lemmas: list(found)[:_EXAMPLES] for lemmas, found in examples.items()}
        # A shared cue is there to judge new expressions, so each counts once, however frequent it is.
        repeats = Counter(proposal.lemmas for proposal in proposals)
        once = np.array([1 / repeats[proposal.lemmas] for proposal in proposals])
        self._tallies = [
            _Tally(cues, labels, np.ones_like(once) if place < OWN_CUES else once)
            for place, cues in enumerate(_cue_columns(proposals))
        ]
        measured = self._measure(proposals, folds)
        # Without its own fold, an unseen expression of an odd shape would not have been proposed.
        rows = np.flatnonzero(measured.is_seen | np.array([p.is_familiar for p in proposals], dtype=bool))
        self.training = Measured([proposals[row] for row in rows], *(part[rows] for part in measured[1:]))
        self.labels = labels[rows]

    def __call__(self, sentences: Sequence[Sentence]) -> Measured:
        return self._measure(self._propose(sentences), None)

    def _propose(self, sentences: Sequence[Sentence]) -> list[Proposal]:
        proposals: list[Proposal] = []
        for number, sentence in enumerate(sentences):
            groups = {positions: False for positions, _ in self.known(sentence)}
            proposals += describe(number, sentence, groups | dict.fromkeys(self._shapes(sentence), True))
        return proposals

    def _measure(self, proposals: list[Proposal], folds: np.ndarray | None) -> Measured:
        if not proposals or not self._tallies:
            return Measured([], np.zeros((0, 0)), np.zeros(0, dtype=bool), np.zeros(0))
        counts = [
            tally.counts(cues, folds)
            for tally, cues in zip(self._tallies, _cue_columns(proposals), strict=True)
        ]
        columns = []
        for tally, (others, annotated) in zip(self._tallies, counts, strict=True):
            odds = (annotated + _SMOOTHING * tally.rate) / (others + _SMOOTHING * (1 - tally.rate))
            columns += [np.log(odds), np.log1p(annotated)]
        others, annotated = counts[0]
        is_seen, rates = annotated > 0.5, annotated / (annotated + others + 0.5)
        layers = np.zeros((len(proposals), 2))
        for row in np.flatnonzero(is_seen):
            layers[row] = self._layer_scores(proposals[row], -1 if folds is None else folds[row])
        measures = [proposal.measures for proposal in proposals]
        rows = np.column_stack([*columns, is_seen, layers, measures, _rivalry(proposals, rates)])
        return Measured(proposals, rows.astype(np.float32), is_seen, rates)

    def _layer_scores(self, proposal: Proposal, fold: int) -> tuple[float, float]:
        """ASMR's token and tag layers, against the closest annotated occurrences."""
        examples = [example for example in self._examples[proposal.lemmas] if example[0] != fold]
        return (
            max((similarity(forms, proposal.forms) for _, forms, _ in examples), default=0),
            max((similarity(tags, proposal.tags) for _, _, tags in examples), default=0),
        )


def _cue_columns(proposals: Sequence[Proposal]) -> np.ndarray:
    return np.array([proposal.cues for proposal in proposals], dtype=np.int64).T


def _rivalry(proposals: Sequence[Proposal], rates: np.ndarray) -> np.ndarray:
    """Of the seen expressions that want one of a proposal's tokens: is one a tighter match of the same
    lemmas? And how usual are those that contain it, that it contains, and that overlap it?"""
    wanting = defaultdict(list)
    for row in np.flatnonzero(rates).tolist():
        for position in proposals[row].positions:
            wanting[proposals[row].sentence, position].append(row)
    columns = np.zeros((len(proposals), 4))
    for row, proposal in enumerate(proposals):
        own = set(proposal.positions)
        for other in {other for p in own for other in wanting.get((proposal.sentence, p), ())} - {row}:
            rival = proposals[other]
            if rival.lemmas == proposal.lemmas:
                column, value = 0, float(rival.tightness > proposal.tightness)
            else:
                column = 1 if own.issubset(rival.positions) else 2 if own.issuperset(rival.positions) else 3
                value = rates[other] * (1 if rival.is_connected or not gap(rival.positions) else 0.3)
            columns[row, column] = max(columns[row, column], value)
    return columns


class _Tally:
    """For one kind of cue: how many training proposals with each value are annotated, and how many not."""

    def __init__(self, cues: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> None:
        self.rate = (weights @ labels + 1) / (weights.sum() + 2)
        self._values, self._places = np.unique(cues, return_inverse=True)
        self._labels, self._weights = labels, weights
        self._totals = self._count(np.ones(len(cues), dtype=bool))

    def _count(self, chosen: np.ndarray) -> np.ndarray:
        cells = 2 * self._places[chosen] + self._labels[chosen]
        return np.bincount(cells, self._weights[chosen], 2 * len(self._values)).reshape(-1, 2)

    def counts(self, cues: np.ndarray, folds: np.ndarray | None) -> np.ndarray:
        """The other and the annotated proposals with each cue. `folds` go with the training cues."""
        if folds is None:
            places = np.searchsorted(self._values, cues).clip(max=len(self._values) - 1)
            return self._totals[places].T * (self._values[places] == cues)
        counts = np.zeros((len(cues), 2))
        for fold in range(_FOLDS):
            counts[folds == fold] = self._count(folds != fold)[self._places[folds == fold]]
        return counts.T
