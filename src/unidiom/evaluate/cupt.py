"""PARSEME's scores for finding multiword expressions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from unidiom.errors import UnidiomError
from unidiom.text.cupt import MWE_COLUMN, Annotation, Sentence, read_annotated, read_cupt

Positions = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Counts:
    correct: int
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f(self) -> float:
        return 2 * self.correct / (self.predicted + self.gold) if self.correct else 0.0


class Scorer:
    """Scores predictions for some gold sentences. Categories are ignored.

    `mwe` counts whole expressions and `token` their tokens. The rest are `mwe` on a subset of both the gold
    and the predicted expressions; those that compare with training data need `train`.
    Since release 1.2 the shared task counts dev as seen too: pass its sentences with those of train.
    """

    def __init__(self, gold: Sequence[Sentence], train: Iterable[Sentence] | None = None) -> None:
        self._gold = gold
        self._names = ["mwe", "token", "continuous", "discontinuous"]
        self._seen: dict[tuple[str, ...], set[tuple[str, ...]]] | None = None
        if train is not None:
            self._names += ["seen", "unseen", "variant", "identical"]
            self._seen = defaultdict(set)
            for sentence in train:
                for positions, _ in sentence.annotations:
                    self._seen[_lemmas(sentence, positions)].add(_stretch(sentence, positions))

    def __call__(self, predictions: Iterable[Iterable[Annotation]]) -> dict[str, Counts]:
        correct, predicted, gold = Counter[str](), Counter[str](), Counter[str]()
        for sentence, annotations in zip(self._gold, predictions, strict=True):
            wanted = {positions for positions, _ in sentence.annotations}
            given = {positions for positions, _ in annotations}
            for tally, expressions in ((gold, wanted), (predicted, given), (correct, wanted & given)):
                for positions in expressions:
                    tally.update(self.subsets(sentence, positions))
            gold["token"] += sum(map(len, wanted))
            predicted["token"] += sum(map(len, given))
            correct["token"] += _shared_tokens(wanted, given)
        return {name: Counts(correct[name], predicted[name], gold[name]) for name in self._names}

    def subsets(self, sentence: Sentence, positions: Positions) -> list[str]:
        """Those that an expression belongs to, the narrowest last."""
        subsets = ["mwe", "continuous" if positions[-1] - positions[0] < len(positions) else "discontinuous"]
        if self._seen is None:
            return subsets
        if (stretches := self._seen.get(_lemmas(sentence, positions))) is None:
            return [*subsets, "unseen"]
        return [*subsets, "seen", "identical" if _stretch(sentence, positions) in stretches else "variant"]


def _lemmas(sentence: Sentence, positions: Positions) -> tuple[str, ...]:
    return tuple(sorted(sentence.lemmas[position] for position in positions))


def _stretch(sentence: Sentence, positions: Positions) -> tuple[str, ...]:
    return sentence.forms[positions[0] : positions[-1] + 1]


def _shared_tokens(wanted: set[Positions], given: set[Positions]) -> int:
    """The overlap under the best one-to-one pairing."""
    if not wanted or not given:
        return 0
    overlaps = [[len(set(left).intersection(right)) for right in given] for left in wanted]
    if min(len(wanted), len(given)) == 1:
        return max(map(max, overlaps))
    from scipy.optimize import linear_sum_assignment

    pairs = zip(*linear_sum_assignment(overlaps, maximize=True), strict=True)
    return sum(overlaps[row][column] for row, column in pairs)


def score_files(
    gold: str | Path, system: str | Path, *seen: str | Path, encoding: str | None = None
) -> dict[str, Counts]:
    wanted, given = read_annotated(gold, encoding), read_cupt(system, encoding)
    if MWE_COLUMN not in given[0].columns:
        raise UnidiomError(f"{system} has no {MWE_COLUMN} column; give the file that the system tagged")
    for number, (left, right) in enumerate(zip_longest(wanted, given), 1):
        if left is None or right is None:
            raise UnidiomError(
                f"{gold} has {len(wanted):,} sentences and {system} has {len(given):,}; "
                "tag the gold file itself"
            )
        if (left.ids, left.forms) != (right.ids, right.forms):
            raise UnidiomError(
                f"{system}, line {right.line}: sentence {number} is not the one at line {left.line} "
                f"of {gold}; tag the gold file itself"
            )
    scorer = Scorer(wanted, [each for path in seen for each in read_annotated(path, encoding)] or None)
    return scorer(sentence.annotations for sentence in given)
