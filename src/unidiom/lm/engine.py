"""The one interface between the method and a model."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Self, TypeVar

import numpy as np

from unidiom.lm.probes import Frame, Probe
from unidiom.lm.vocabulary import Vocabulary
from unidiom.store.memo import Memo
from unidiom.text.spans import Context

T = TypeVar("T")

Contest = Sequence[Sequence[Probe]]  # for each candidate of a cluster, its probes


class Engine(ABC):
    """Answers probes, each at most once: other clusterings and rerank modes reuse the answers."""

    family: ClassVar[str] = "masked"
    max_tokens: int = 254
    max_sentences: int | None = None

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.memo = Memo(None)
        self.passes = 0  # probes that met the model

    def using(self, memo: Memo) -> Self:
        """An engine that shares this one's weights, and keeps its own answers."""
        engine = copy.copy(self)
        engine.memo = memo
        return engine

    def frame(self, context: Context) -> Frame:
        return self.vocabulary.frame(context, self.max_tokens)

    def representatives(self, cluster: Sequence[T]) -> Sequence[T]:
        """The members that a mean over a cluster is taken on. Clusters come in random order."""
        return cluster[: self.max_sentences]

    def run(self, probes: Sequence[Probe]) -> list[np.ndarray]:
        """One flat array a probe."""

        def compute(new: list[Probe]) -> list[np.ndarray]:
            self.passes += len(new)
            return self._compute(new)

        return self.memo.through([(probe.frame.group, probe.key) for probe in probes], probes, compute)

    def run_groups(self, groups: Sequence[Sequence[Probe]]) -> list[list[np.ndarray]]:
        """Run several lists of probes as one batch."""
        answers = iter(self.run([probe for group in groups for probe in group]))
        return [[next(answers) for _ in group] for group in groups]

    def mean_scores(self, contests: Sequence[Contest]) -> list[list[float]]:
        """Each candidate's mean over all the answers to its probes."""
        answers = iter(self.run_groups([group for contest in contests for group in contest]))
        return [[float(np.concatenate(next(answers)).mean(dtype=float)) for _ in own] for own in contests]

    def vectors(self, frames: Sequence[Frame]) -> np.ndarray:
        """What clustering and retrieval compare: the state of one mask in the slot."""
        return np.array(self.run([Probe(frame, (self.vocabulary.mask,)) for frame in frames]))

    @abstractmethod
    def _compute(self, probes: list[Probe]) -> list[np.ndarray]: ...

    @abstractmethod
    def log_probabilities(self, states: np.ndarray) -> np.ndarray:
        """Project states onto the vocabulary, with punctuation banned before the softmax."""
