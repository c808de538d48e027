"""Find expressions, and their variants, in running text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count, pairwise
from operator import not_
from pathlib import Path
from statistics import fmean
from typing import Literal

from unidiom.errors import UnidiomError, unknown
from unidiom.find.asmr.align import Alignment
from unidiom.find.asmr.match import MATCHERS, Tokens
from unidiom.find.index import SeedIndex
from unidiom.find.passage import Passage, Vocabulary
from unidiom.find.rank import Encoder, length_penalty, semantic_similarities, similarity
from unidiom.find.search import MAX_FILLER_WORDS, Occurrence, Search, words_to_keep
from unidiom.find.seeds import Seed
from unidiom.progress import log
from unidiom.text import cupt
from unidiom.text.languages import language_of
from unidiom.text.reading import TextFile
from unidiom.text.spans import Context, Span
from unidiom.text.tokens import Lemmatizer

MODES = ("variants", "exact", "fuzzy", "combined")
MAX_GAP = 20

_EXCERPTS = 20_000
_LONG_LINE = 1000  # characters; past this, splitting a line once beats an excerpt for each seed

Kind = Literal["verbatim", "inflected", "gapped", "reordered", "substituted"]


@dataclass(frozen=True, slots=True)
class Match:
    """One occurrence of a seed. Its kind is the last that applies, in the order of `Kind`."""

    seed: str  # as it was given
    context: Context  # the text that was searched, and the expression's spans in it
    kind: Kind
    score: float  # 1 for the seed itself; it depends on no other match
    fillers: tuple[Span, ...] = ()  # what stands in the seed's open slots
    line: int = 1

    @property
    def spans(self) -> tuple[Span, ...]:
        return self.context.spans

    @property
    def text(self) -> str:
        """The expression's words as written, without gaps or fillers."""
        return self.context.expression


class Finder:
    """Finds every occurrence of some seeds.

    >>> [match.kind for match in Finder(["spill the beans"])("The beans were spilled.")]
    ['reordered']

    `exact` needs all of a seed's lemmas, in order. `variants` also lets one word move. `fuzzy` and
    `combined` also allow substitutes: `fuzzy` takes in the words of the gaps, and `combined` does not.
    At most `max_gap` words may be inserted in all. An `encoder` adds a semantic layer to the scores.
    """

    def __init__(
        self,
        seeds: Iterable[str | Seed],
        lang: str = "en",
        mode: str = "variants",
        *,
        max_gap: int = 4,
        min_score: float = 0.0,
        encoder: Encoder | None = None,
    ) -> None:
        if isinstance(seeds, str):
            raise UnidiomError(f"seeds must be a list of expressions, such as [{seeds!r}]")
        if mode not in MODES:
            raise UnidiomError(unknown("mode", mode, MODES))
        if not 0 <= max_gap <= MAX_GAP:
            raise UnidiomError(f"the gap must be from 0 to {MAX_GAP} words, not {max_gap}")
        if not 0 <= min_score <= 1:
            raise UnidiomError(f"the lowest score must be from 0 to 1, not {min_score}")
        self._mode, self._max_gap, self._min_score, self._encoder = mode, max_gap, min_score, encoder
        self._substitutes = mode in ("fuzzy", "combined")
        self._language = language = language_of(lang)
        self._lemmatize = Lemmatizer(language)
        if not self._lemmatize.covers_language:
            log.warning("there are no lemmas for the language %r; raw text is matched as written", lang)
        distinct: dict[tuple, Seed] = {}
        for given in seeds:
            seed = Seed.parse(given, language, self._lemmatize) if isinstance(given, str) else given
            distinct.setdefault(seed.key, seed)
        self._seeds = list(distinct.values())
        self._vocabulary = Vocabulary(self._seeds, language, self._lemmatize)
        self._index = SeedIndex(
            [seed.forms for seed in self._seeds],
            [words_to_keep(seed) if self._substitutes else len(seed.forms) for seed in self._seeds],
            commonness=lambda form: (form in language.function_words, len(form) < 3),
        )
        self._remembered: dict[tuple[int, str], list[Match]] = {}

    def __call__(self, text: str | cupt.Sentence) -> list[Match]:
        """The matches in a text, from left to right; of two that start together, the longer first."""
        if isinstance(text, str):
            return self._in_text(text, 1)
        passage = Passage.from_sentence(text, self._vocabulary)
        numbers = self._index.lookup(passage.places.keys())
        found = (match for number in numbers for match in self._in_passage(number, passage))
        return _in_order([_placed(match, passage.text, 0, text.line) for match in found])

    def scan(self, lines: Iterable[str]) -> Iterator[Match]:
        """Stream the matches of many texts, which `line` counts from 1."""
        for number, text in enumerate([lines] if isinstance(lines, str) else lines, 1):
            yield from self._in_text(text, number)

    def scan_file(self, file: str | Path | TextFile, conllu: bool | None = None) -> Iterator[Match]:
        """Stream the matches of a file. Unless `conllu` says, its name tells CoNLL-U and .cupt from text."""
        file = file if isinstance(file, TextFile) else TextFile(file)
        if cupt.is_conllu(file.path) if conllu is None else conllu:
            return (match for sentence in cupt.sentences(file) for match in self(sentence))
        return self.scan(line.text for line in file)

    def _in_text(self, text: str, line: int) -> list[Match]:
        # Most lines are never split into words: each run between spaces is looked up whole.
        runs = text.split()
        seed_forms = list(map(self._vocabulary.__getitem__, runs))
        matches, whole = [], None
        for number in self._index.lookup(set().union(*filter(None, seed_forms))):
            seed = self._seeds[number]
            # Substitutes, and a slot's filler or a symbol at either end, lie outside an excerpt.
            if self._substitutes or seed.slots[0] or seed.slots[-1] or seed.symbols or len(text) > _LONG_LINE:
                whole = whole or Passage.from_text(text, self._vocabulary)
                matches += [_placed(match, text, 0, line) for match in self._in_passage(number, whole)]
                continue
            for first, last in _clusters(seed, runs, seed_forms, self._max_gap):
                start = len(text) - len(text.split(None, first)[-1])
                excerpt = text.rsplit(None, len(runs) - 1 - last)[0][start:]
                for match in self._in_excerpt(number, excerpt):
                    matches.append(_placed(match, text, start, line))
        return _in_order(matches)

    def _in_excerpt(self, number: int, excerpt: str) -> list[Match]:
        """Remembered, since an expression is mostly written in the same few ways."""
        if (found := self._remembered.get((number, excerpt))) is None:
            if len(self._remembered) >= _EXCERPTS:
                self._remembered.clear()
            found = self._in_passage(number, Passage.from_text(excerpt, self._vocabulary))
            self._remembered[number, excerpt] = found
        return found

    def _in_passage(self, number: int, passage: Passage) -> list[Match]:
        search = Search(self._seeds[number], passage, self._language, self._max_gap)
        occurrences = search.occurrences(self._mode != "exact", self._substitutes)
        matches = (self._describe(search, each) for each in occurrences if search.has_symbols(each.alignment))
        return [match for match in matches if match.score >= self._min_score]

    def _describe(self, search: Search, occurrence: Occurrence) -> Match:
        seed, passage, alignment = search.seed, search.passage, occurrence.alignment
        aligned = {position: word for word, position in alignment}
        fillers = search.fillers(occurrence)
        is_matched = self._substitutes and not occurrence.is_reordered
        positions = self._matched(search, alignment, fillers) if is_matched else list(aligned)
        spans = _joined(passage, positions)
        if seed.symbols:
            spans = _widened(spans, passage.text, seed.symbols[0], seed.symbols[-1])

        kind: Kind = "verbatim"
        if occurrence.missing:
            kind = "substituted"
        elif occurrence.is_reordered or not all(fillers):
            kind = "reordered"
        elif occurrence.inserted and len(_joined(passage, list(aligned))) > 1:
            kind = "gapped"
        elif any(passage.forms[position] != seed.forms[word] for position, word in aligned.items()):
            kind = "inflected"

        if occurrence.is_reordered:
            positions = sorted(aligned, key=aligned.__getitem__)
        takes_gaps = is_matched and self._mode == "fuzzy"  # so they lower the likeness already
        displaced = 0 if takes_gaps else occurrence.is_reordered + occurrence.inserted
        compactness = len(seed.forms) / (len(seed.forms) + displaced / 2)
        score = round(self._likeness(seed, passage, positions, aligned) * compactness, 4)
        filled = tuple(sorted((passage.spans[f[0]][0], passage.spans[f[-1]][1]) for f in fillers if f))
        return Match(seed.text, Context(passage.text, spans), kind, score, filled)

    def _matched(self, search: Search, alignment: Alignment, fillers: list[range]) -> list[int]:
        """ASMR's matching, on the occurrence's own words: the substitutes at its ends are its neighbours."""
        seed, passage = search.seed, search.passage
        window = [p for p in search.clause(alignment) if not any(p in filler for filler in fillers)]
        matched = MATCHERS[self._mode](
            tuple((word, window.index(position)) for word, position in alignment),
            Tokens(seed.forms, seed.tags),
            Tokens([passage.forms[p] for p in window], passage.tags and [passage.tags[p] for p in window]),
        )
        return [window[place] for place in matched]

    def _likeness(
        self, seed: Seed, passage: Passage, positions: Sequence[int], aligned: dict[int, int]
    ) -> float:
        """The mean of ASMR's layers, of those that the seed and the text both have."""

        def lemma(position: int) -> str:
            if position in aligned:
                return seed.lemmas[aligned[position]]
            return passage.lemmas[position] if passage.lemmas else self._lemmatize(passage.forms[position])

        forms = " ".join(seed.forms), " ".join(passage.forms[position] for position in positions)
        layers = [forms, (" ".join(seed.lemmas), " ".join(map(lemma, positions)))]
        if seed.tags and passage.tags:
            layers.append((" ".join(seed.tags), " ".join(passage.tags[position] for position in positions)))
        scores = [similarity(*layer) * length_penalty(len(positions), len(seed.forms)) for layer in layers]
        if self._encoder:
            scores.append(max(0.0, *semantic_similarities([forms], self._encoder)))
        return min(1.0, fmean(scores))


def _clusters(
    seed: Seed, runs: list[str], seed_forms: list[frozenset[str]], max_gap: int
) -> list[tuple[int, int]]:
    """The first and last run of each stretch that holds all of a seed's words, with no gap too wide."""
    wanted = frozenset(seed.forms)
    room = max(max_gap, MAX_FILLER_WORDS) if any(seed.slots) else max_gap
    clusters: dict[int, int] = {}
    first, last, lacking = 0, -1, wanted
    for run in compress(count(), map(not_, map(wanted.isdisjoint, seed_forms))):
        if last < 0 or (run - last > room + 1 and sum(map(str.isalnum, runs[last + 1 : run])) > room):
            first, lacking = run, wanted
        last, lacking = run, lacking - seed_forms[run]
        if not lacking:
            clusters[first] = last
    return list(clusters.items())


def _widened(spans: tuple[Span, ...], text: str, before: str, after: str) -> tuple[Span, ...]:
    """To take in the symbols at a seed's ends."""
    start = len(text[: spans[0][0]].removesuffix(before))
    end = len(text) - len(text[spans[-1][1] :].removeprefix(after))
    edges = [start, *[edge for span in spans for edge in span][1:-1], end]
    return tuple(zip(edges[::2], edges[1::2], strict=True))


def _placed(match: Match, text: str, offset: int, line: int) -> Match:
    """A match in an excerpt, as a match in the text where that starts at `offset`."""
    spans = tuple([(start + offset, end + offset) for start, end in match.context.spans])
    fillers = match.fillers and tuple((start + offset, end + offset) for start, end in match.fillers)
    return Match(match.seed, Context(text, spans), match.kind, match.score, fillers, line)


def _in_order(matches: list[Match]) -> list[Match]:
    if len(matches) > 1:
        matches.sort(key=lambda match: (match.context.start, -match.context.end, -match.score))
    return matches


def _joined(passage: Passage, positions: Sequence[int]) -> tuple[Span, ...]:
    """A span for each run of neighbouring words."""
    spans = [passage.spans[positions[0]]]
    for previous, position in pairwise(positions):
        start, end = passage.spans[position]
        # The tokens of a CoNLL-U range share a span, so one left out between them leaves no gap.
        if all(span in (passage.spans[previous], (start, end)) for span in passage.spans[previous:position]):
            start = spans.pop()[0]
        spans.append((start, end))
    return tuple(spans)
