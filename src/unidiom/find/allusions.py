"""Does a sentence allude to a given quotation? Past the paper: weigh the words that it keeps by their rarity.

"there's no place for that" keeps most of "there's no place like home", and "an offer I can't refuse" keeps
little of its seed. What tells them apart is how unlikely the kept words are to meet by chance.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np
from rapidfuzz.fuzz import partial_ratio

from unidiom.find.asmr.align import Alignment, align
from unidiom.find.asmr.snowclones import Pair, plain_words

LAYERS = ("partial", "padded", "letters", "rarity", "stretch", "surprise")

_MAX_LAYERS = 3
_THRESHOLDS = np.arange(1, 100) / 100
_SMOOTHING = 5  # sentences
_CERTAIN = 30  # the surprise, in nats, past which a match is no chance
_BREAK, _DRIFT = 0.5, 1.0  # what a stretch pays, in nats, for a break and for each word of shift


class AllusionDetector:
    """Scores a pair by the mean of a few layers. Labelled pairs choose those layers, and the threshold.

    A score depends on those pairs, but on no other pair that is scored with it.
    """

    def __init__(self, pairs: Sequence[Pair], labels: Sequence[bool]) -> None:
        self._sentences: dict[str, list[set[str]]] = defaultdict(list)
        for seed, sentence in pairs:
            self._sentences[seed].append(set(plain_words(sentence)))
        self._weights = cache(self._rarities)
        table = np.array([self._layer_scores(*pair) for pair in pairs])
        gold = np.array(labels, dtype=float)
        members = np.array([[seed == own for seed, _ in pairs] for own in self._sentences], dtype=float)

        def merits(columns: tuple[int, ...]) -> np.ndarray:
            """F over all pairs plus the mean F of a seed, for each threshold: new text has other seeds."""
            said = table[:, columns].mean(axis=1)[:, None] > _THRESHOLDS
            right, total = members @ (said * gold[:, None]), members @ (said + gold[:, None]) + 1e-9
            return right.sum(axis=0) / total.sum(axis=0) + (right / total).mean(axis=0)

        choices = [c for n in range(_MAX_LAYERS) for c in combinations(range(len(LAYERS)), n + 1)]
        self._columns = max(choices, key=lambda columns: merits(columns).max())
        self.layers = [LAYERS[column] for column in self._columns]
        self.threshold = float(_THRESHOLDS[merits(self._columns).argmax()])

    def score(self, seed: str, sentence: str) -> float:
        scores = self._layer_scores(seed, sentence)
        return float(np.mean([scores[column] for column in self._columns]))

    def __call__(self, seed: str, sentence: str) -> bool:
        return self.score(seed, sentence) > self.threshold

    def _rarities(self, seed: str) -> list[float]:
        """A seed's own sentences were fetched by its words, so only the others' tell how rare those are."""
        others = [words for own, found in self._sentences.items() if own != seed for words in found]
        counts = Counter(word for words in others for word in words)
        total = len(others) + _SMOOTHING + 1
        return [math.log(total / (counts[word] + _SMOOTHING)) for word in plain_words(seed)]

    def _layer_scores(self, seed: str, sentence: str) -> tuple[float, ...]:
        wanted, words, weights = plain_words(seed), plain_words(sentence), self._weights(seed)
        if not (alignments := align(wanted, words)):
            return (0.0,) * len(LAYERS)
        quoted, text = " ".join(wanted), " ".join(words)
        stretch = max(_best_stretch(alignment, weights) for alignment in alignments)

        def kept(values: Sequence[float]) -> float:
            return max(sum(values[word] for word, _ in alignment) for alignment in alignments) / sum(values)

        return (
            partial_ratio(quoted, text) / 100,
            # Unpadded, a sentence that is a scrap of the seed scores 1.
            partial_ratio(quoted, text.center(len(quoted) + len(text), "#")) / 100,
            kept(list(map(len, wanted))),
            kept(weights),
            stretch / sum(weights),
            min(1.0, stretch / _CERTAIN),
        )


def _best_stretch(alignment: Alignment, weights: Sequence[float]) -> float:
    """The weight of the best run of aligned words, less what its breaks cost."""
    best = current = 0.0
    for (last_word, last), (word, position) in zip(((-1, -1), *alignment), alignment, strict=False):
        steps = word - last_word, position - last
        current = max(0.0, current - _DRIFT * abs(steps[0] - steps[1]) - (0 if steps == (1, 1) else _BREAK))
        current += weights[word]
        best = max(best, current)
    return best
