"""The `best` tagger: propose known and new expressions, and learn from the training file which to keep."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from unidiom.find.tagging import Tagger
from unidiom.find.tagging.cues import Proposal
from unidiom.find.tagging.evidence import Evidence, Measured
from unidiom.find.tagging.proposals import Lemmas, gap
from unidiom.find.tagging.tuning import f_score, gold_places
from unidiom.text.cupt import Annotation, Sentence

# Chosen on train and dev files, and the same for every language.
_THRESHOLD_PER_F = 0.45  # a guess raises F if its chance is over half of F; ours err low on new expressions
_TO_OVERLAP = 0.6  # the probability that a proposal needs, to share a token with a likelier one
_ROWS_PER_TREE = 50_000
_BATCH = 2_000  # sentences


class _Learned:
    def __init__(self, train: Sequence[Sentence], dev: Sequence[Sentence] | None) -> None:
        self._evidence = Evidence(train)
        training, labels = self._evidence.training, self._evidence.labels
        regression = make_pipeline(StandardScaler(), LogisticRegression(C=0.03, solver="newton-cholesky"))
        sampling = {"bootstrap": True, "max_samples": _ROWS_PER_TREE} if len(labels) > _ROWS_PER_TREE else {}
        trees = ExtraTreesClassifier(60, min_samples_leaf=2, max_features=0.2, random_state=0, **sampling)
        models = [regression, trees] if 0 < labels.sum() < len(labels) else []
        self._models = [model.fit(training.rows.astype(float), labels) for model in models]
        # A small file repeats too few expressions to teach what having seen one is worth.
        repeated = int(labels[training.is_seen].sum()) if models else 0
        self._trust = repeated**2 / (repeated**2 + 25)

        self._categories: dict[tuple, Counter[str]] = defaultdict(Counter)
        for row in np.flatnonzero(labels):
            for clue in _clues(training.proposals[row]):
                self._categories[clue].update(self._evidence.known.categories[training.proposals[row].lemmas])

        # Trees remember their training rows, so without a dev file the regression alone estimates F.
        measured = self._evidence(dev) if dev else training
        chances = self._chances(measured, self._models if dev else self._models[:1])
        chosen = {(found.sentence, found.positions) for found in _select(measured.proposals, chances, 0.25)}
        self._threshold = max(0.15, _THRESHOLD_PER_F * f_score(chosen, gold_places(dev or train)))

    def _chances(self, measured: Measured, models: list) -> np.ndarray:
        is_tight = np.array([p.is_connected or gap(p.positions) <= 2 for p in measured.proposals], dtype=bool)
        by_rate = np.where(is_tight, measured.rates, 0)
        if not models or not measured.proposals:
            return by_rate
        learnt = np.mean([model.predict_proba(measured.rows)[:, 1] for model in models], axis=0)
        return np.where(measured.is_seen, self._trust * learnt + (1 - self._trust) * by_rate, learnt)

    def _category(self, proposal: Proposal) -> str:
        known = self._evidence.known.categories.get(proposal.lemmas)
        counts = known or next(self._categories[c] for c in _clues(proposal) if c in self._categories)
        return counts.most_common(1)[0][0]

    def __call__(self, sentences: Sequence[Sentence]) -> list[list[Annotation]]:
        tagged: list[list[Annotation]] = [[] for _ in sentences]
        for start in range(0, len(sentences), _BATCH):
            measured = self._evidence(sentences[start : start + _BATCH])
            for found in _select(measured.proposals, self._chances(measured, self._models), self._threshold):
                tagged[start + found.sentence].append(Annotation(found.positions, self._category(found)))
        return [sorted(annotations) for annotations in tagged]


def _clues(proposal: Proposal) -> list[tuple]:
    """What a new expression takes its category from, the most telling first."""
    tags = tuple(sorted(proposal.tags.split()))
    return [(tags, proposal.head), (tags,), ()]


def _select(proposals: Sequence[Proposal], chances: np.ndarray, threshold: float) -> list[Proposal]:
    chosen = []
    holding: dict[tuple[int, int], list[Lemmas]] = defaultdict(list)
    for row in sorted(np.flatnonzero(chances >= threshold).tolist(), key=lambda row: -chances[row]):
        proposal = proposals[row]
        rivals = [
            lemmas for position in proposal.positions for lemmas in holding[proposal.sentence, position]
        ]
        if not rivals or (chances[row] >= _TO_OVERLAP and proposal.lemmas not in rivals):
            chosen.append(proposal)
            for position in proposal.positions:
                holding[proposal.sentence, position].append(proposal.lemmas)
    return chosen


def learn(train: Sequence[Sentence], dev: Sequence[Sentence] | None = None) -> Tagger:
    return _Learned(train, dev)
