"""Groups of tokens that could be an expression: known lemmas in any order, or a familiar shape."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice, product

from unidiom.find.asmr.align import places_of
from unidiom.find.index import SeedIndex
from unidiom.text.cupt import Sentence
from unidiom.text.tokens import word_key

Positions = tuple[int, ...]
Lemmas = tuple[str, ...]  # sorted: what makes two occurrences the same expression

MAX_REACH = 15  # tokens between an expression's rarest word and any other
_MAX_CHOICES = 32  # groups tried around one token
_MAX_SIBLINGS = 12
_COMMON_SHAPE = 0.01  # of the annotated expressions

key = lru_cache(maxsize=1 << 17)(word_key)


def lemmas_of(sentence: Sentence, positions: Positions) -> Lemmas:
    return tuple(sorted(key(sentence.lemmas[position]) for position in positions))


def links(sentence: Sentence, positions: Positions) -> str:
    """For each token, which of the others is its head (`0`), or its head's head (`^0`), or `-` for none."""
    marks = []
    for position in positions:
        head = sentence.heads[position]
        if head in positions:
            marks.append(str(positions.index(head)))
        elif head >= 0 and sentence.heads[head] in positions:
            marks.append(f"^{positions.index(sentence.heads[head])}")
        else:
            marks.append("-")
    return " ".join(marks)


def is_connected(sentence: Sentence, positions: Positions) -> bool:
    return sum(sentence.heads[position] not in positions for position in positions) == 1


def gap(positions: Positions) -> int:
    return positions[-1] - positions[0] + 1 - len(positions)


class KnownExpressions:
    """Finds the lemmas of the annotated expressions, in any order."""

    def __init__(self, train: Sequence[Sentence]) -> None:
        self.categories: dict[Lemmas, Counter[str]] = defaultdict(Counter)
        for sentence in train:
            for positions, category in sentence.annotations:
                self.categories[lemmas_of(sentence, positions)][category] += 1
        self._expressions = list(self.categories)
        frequency = Counter(map(key, chain.from_iterable(sentence.lemmas for sentence in train)))
        self._index = SeedIndex(self._expressions, list(map(len, self._expressions)), frequency.__getitem__)

    def __call__(self, sentence: Sentence) -> Iterator[tuple[Positions, Lemmas]]:
        places = places_of(list(map(key, sentence.lemmas)))
        for number in self._index.lookup(places.keys()):
            expression = self._expressions[number]
            for positions in _groups(Counter(expression), places):
                yield positions, expression


def _groups(wanted: Counter[str], places: dict[str, list[int]]) -> list[Positions]:
    """Ways to pick the lemmas near each place of the rarest, the nearest first."""
    groups: dict[Positions, None] = {}
    for anchor in min((places[lemma] for lemma in wanted), key=len):
        choices = []
        for lemma, count in wanted.items():
            row = places[lemma]
            near = row[bisect_left(row, anchor - MAX_REACH) : bisect_left(row, anchor + MAX_REACH + 1)]
            near.sort(key=lambda position: abs(position - anchor))
            choices.append(combinations(near[: count + 2], count))
        for choice in islice(product(*choices), _MAX_CHOICES):
            groups[tuple(sorted(chain(*choice)))] = None
    return list(groups)


class FamiliarShapes:
    """Finds up to three tokens whose tags and links are those of many annotated expressions."""

    def __init__(self, train: Sequence[Sentence]) -> None:
        expressions = defaultdict(set)
        for sentence in train:
            for positions, _ in sentence.annotations:
                expressions[_shape(sentence, positions)].add(lemmas_of(sentence, positions))
        enough = max(2, _COMMON_SHAPE * sum(map(len, expressions.values())))
        self._shapes = {shape for shape, found in expressions.items() if len(found) >= enough}
        self._tags = {tags for tags, _ in self._shapes}

    def __call__(self, sentence: Sentence) -> Iterator[Positions]:
        for positions in dict.fromkeys(tuple(sorted(set(group))) for group in _neighbours(sentence)):
            tags = tuple([sentence.tags[position] for position in positions])
            if tags in self._tags and _shape(sentence, positions) in self._shapes:
                yield positions


def _shape(sentence: Sentence, positions: Positions) -> tuple[tuple[str, ...], str]:
    return tuple(sentence.tags[position] for position in positions), links(sentence, positions)


def _neighbours(sentence: Sentence) -> Iterator[tuple[int, ...]]:
    """Single tokens, and tokens that are close in the tree or in the text."""
    children = defaultdict(list)
    for position, head in enumerate(sentence.heads):
        yield (position,)
        if position:
            yield position - 1, position
        if head >= 0:
            children[head].append(position)
            yield head, position
            if (above := sentence.heads[head]) >= 0:
                yield above, position
                yield above, head, position
    for head, siblings in children.items():
        for pair in combinations(siblings[:_MAX_SIBLINGS], 2):
            yield pair
            yield head, *pair
