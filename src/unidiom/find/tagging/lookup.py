"""The yardstick: look up the annotated lemmas, and choose a few filters on dev."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from unidiom.find.tagging import Tagger
from unidiom.find.tagging.proposals import KnownExpressions, Lemmas, gap, is_connected, key
from unidiom.find.tagging.tuning import Place, f_score, gold_places, hold_out
from unidiom.text.cupt import Annotation, Sentence


class Filters(NamedTuple):
    max_gap: int  # a wider gap needs a dependency link
    trust_links: bool
    same_order: bool
    min_rate: float  # of an expression's matches in train, how many are annotated
    drop_nested: bool


_GRID = [
    Filters(*values)
    for values in product(
        (0, 1, 2, 4), (True, False), (False, True), (0, 0.2, 0.35, 0.5, 0.65), (True, False)
    )
]


class _Hit(NamedTuple):
    place: Place
    expression: Lemmas
    is_connected: bool
    has_known_order: bool


class _Lookup:
    def __init__(self, train: Sequence[Sentence]) -> None:
        self._known = KnownExpressions(train)
        self._orders = {_order(s, annotation.positions) for s in train for annotation in s.annotations}
        self._train_hits, self._gold = self.hits(train), gold_places(train)
        self._rates: dict[tuple, dict[Lemmas, float]] = {}

    def hits(self, sentences: Sequence[Sentence]) -> list[_Hit]:
        return [
            _Hit(
                (number, found),
                lemmas,
                is_connected(sentence, found),
                _order(sentence, found) in self._orders,
            )
            for number, sentence in enumerate(sentences)
            for found, lemmas in self._known(sentence)
        ]

    def kept(self, hits: list[_Hit], filters: Filters) -> dict[Place, str]:
        if filters[:3] not in self._rates:
            matched, annotated = Counter[Lemmas](), Counter[Lemmas]()
            for hit in _fitting(self._train_hits, filters):
                matched[hit.expression] += 1
                annotated[hit.expression] += hit.place in self._gold
            self._rates[filters[:3]] = {lemmas: annotated[lemmas] / n for lemmas, n in matched.items()}
        rates = self._rates[filters[:3]]
        hits = [hit for hit in _fitting(hits, filters) if rates.get(hit.expression, 1) >= filters.min_rate]
        groups = defaultdict(list)
        for number, positions in (hit.place for hit in hits if filters.drop_nested):
            for position in positions:
                groups[number, position].append(set(positions))
        return {
            hit.place: self._known.categories[hit.expression].most_common(1)[0][0]
            for hit in hits
            if not any(set(hit.place[1]) < other for other in groups[hit.place[0], hit.place[1][0]])
        }


def _order(sentence: Sentence, positions: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(key(sentence.lemmas[position]) for position in positions)


def _fitting(hits: list[_Hit], filters: Filters) -> Iterator[_Hit]:
    for hit in hits:
        is_close = gap(hit.place[1]) <= filters.max_gap or (filters.trust_links and hit.is_connected)
        if is_close and (hit.has_known_order or not filters.same_order):
            yield hit


def learn(train: Sequence[Sentence], dev: Sequence[Sentence] | None = None) -> Tagger:
    source, held = (train, dev) if dev else hold_out(train)
    lookup = _Lookup(source)
    hits, gold = lookup.hits(held), gold_places(held)
    filters = max(_GRID, key=lambda filters: f_score(set(lookup.kept(hits, filters)), gold))
    lookup = lookup if dev else _Lookup(train)

    def tag(sentences: Sequence[Sentence]) -> list[list[Annotation]]:
        tagged: list[list[Annotation]] = [[] for _ in sentences]
        for (number, positions), category in lookup.kept(lookup.hits(sentences), filters).items():
            tagged[number].append(Annotation(positions, category))
        return tagged

    return tag
