"""A sample once it is clustered: what the methods are given, and the entry that their answers make."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from unidiom.corpus.sampling import Sample
from unidiom.lm.engine import Engine
from unidiom.paraphrase.clustering import flatten, unit
from unidiom.paraphrase.records import Cluster, Entry, Paraphrase, Sense


@dataclass(frozen=True)
class Clustered:
    """Each context of the sample has a vector, and a label: its sense, or -1 for an outlier."""

    form: str
    sample: Sample
    vectors: np.ndarray
    labels: np.ndarray

    @property
    def centroids(self) -> np.ndarray:
        return np.array([self.vectors[self.labels == each].mean(0) for each in range(self.labels.max() + 1)])

    def clusters(self, engine: Engine) -> Iterator[Cluster]:
        nearness = unit(self.vectors) @ unit(self.centroids).T
        for label, near in enumerate(nearness.T):
            members = [self.sample.contexts[i] for i in np.flatnonzero(self.labels == label)]
            strays = np.flatnonzero((self.labels < 0) & (nearness.argmax(1) == label))
            outliers = [self.sample.contexts[i] for i in strays[np.argsort(-near[strays], kind="stable")]]
            contexts = tuple(engine.representatives(members))
            nearest = tuple(engine.representatives(members + outliers)[len(contexts) :])
            yield Cluster(self.form, contexts, tuple(map(engine.frame, contexts)), nearest, len(members))

    def entry(self, paraphrases: Iterator[tuple[Paraphrase, ...]]) -> Entry:
        """This takes one item of `paraphrases` for each sense."""
        texts, senses = [context.text for context in self.sample.contexts], []
        for label, centroid in enumerate(self.centroids.astype(np.float16)):  # as a lexicon stores it
            members = np.flatnonzero(self.labels == label)
            central = members[np.argsort(-unit(self.vectors[members]) @ centroid, kind="stable")]
            senses.append(Sense(centroid, next(paraphrases), tuple(texts[i] for i in central), len(members)))
        outliers = tuple(texts[index] for index in np.flatnonzero(self.labels < 0))
        places = zip(flatten(self.vectors).tolist(), self.labels.tolist(), strict=True)
        points = tuple((round(x, 3), round(y, 3), label) for (x, y), label in places)
        return Entry(self.form, tuple(senses), outliers, points, self.sample.relaxed)
