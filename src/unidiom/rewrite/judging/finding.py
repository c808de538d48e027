"""The uses in a passage that are worth judging, each with the senses that its words allow."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from unidiom.find.finder import Finder, Match
from unidiom.find.seeds import Seed
from unidiom.rewrite.dictionaries.dictionary import Sense
from unidiom.rewrite.dictionaries.entries import is_title, without_title_case
from unidiom.rewrite.documents.document import OBJECT
from unidiom.rewrite.judging.quotations import quoted_spans
from unidiom.rewrite.uses import Parse, Use, use_of
from unidiom.rewrite.wording.grammar import Grammar
from unidiom.text.languages import Language
from unidiom.text.sentences import sentence_spans
from unidiom.text.spans import Span
from unidiom.text.tokens import Lemmatizer, words
from unidiom.text.windows import GLOSS

Interpretation = tuple[Use, Sense]

_SHORT = 4  # letters; a word such as "have" or "come" carries no image
_SPACE = re.compile(r"\s+")


@dataclass(frozen=True)
class Found:
    """The interpretations share their words. Headwords may differ in a slot: `someone` or `something`."""

    interpretations: tuple[Interpretation, ...]
    is_quoted: bool
    is_extended: bool  # the sentence carries the image on: "a silver lining to this cloud"

    @property
    def use(self) -> Use:
        return self.interpretations[0][0]


class UseFinder:
    def __init__(self, senses: Iterable[Sense], language: Language, grammar: Grammar, parse: Parse) -> None:
        self._language, self._grammar, self._parse = language, grammar, parse
        self._lemmatize = Lemmatizer(language)
        alike: dict[tuple, list[tuple[Seed, Sense]]] = defaultdict(list)
        for sense in senses:
            seed = Seed.parse(sense.expression, language, self._lemmatize)
            alike[seed.key].append((seed, sense))
        # The finder takes one seed for each sequence of words, and the longest has the most commas.
        seeds = [max((seed for seed, _ in own), key=lambda seed: len(seed.text)) for own in alike.values()]
        self._senses = {seed.text: alike[seed.key] for seed in seeds}
        self._finder = Finder(seeds, language.code)
        self._spaced = [" ".join(("", *seed.lemmas, "")) for seed in seeds]
        self._images = cache(self._images_of)

    def __call__(self, passage: str) -> list[Found]:
        text = _SPACE.sub(_unwrapped, passage) if "\n" in passage or "\r" in passage else passage
        text = text.replace(OBJECT, "|")  # which ends a clause
        if not (matches := self._finder(text)):
            return []
        sentences = sentence_spans(text, self._language.code)
        taken, glossed, quoted = (bytearray(len(text)) for _ in range(3))
        for span in (quotations := quoted_spans(text)):
            _mark(quoted, *span)
        others = [*quotations, *((match.context.start, match.context.end) for match in matches)]
        starts, ends = sorted([*(s for s, _ in others), len(text)]), sorted([0, *(e for _, e in others)])
        candidates: list[tuple[Interpretation, ...]] = []
        for match in matches:
            start, end = match.context.start, match.context.end
            room = ends[bisect_right(ends, start) - 1], starts[bisect_left(starts, end)]
            candidates += filter(None, [self._interpretations(match, sentences, room)])
        found = []
        for rivals in sorted(candidates, key=lambda rivals: _precedence(rivals[0][0])):
            (use, sense), (start, end) = rivals[0], rivals[0][0].span
            if not any(taken[start:end]):
                _mark(taken, start, end)
                if gloss := GLOSS.match(text, end):
                    _mark(glossed, start, gloss.end())
                if sense.paraphrases and use.is_running_text and not self._is_foreign(use):
                    found.append(Found(rivals, bool(quoted[start]), self._is_extended(use)))
        return sorted((each for each in found if not glossed[each.use.span[0]]), key=lambda e: e.use.span)

    def _interpretations(self, match: Match, sentences: list[Span], room: Span) -> tuple[Interpretation, ...]:
        sentence = sentences[bisect_right(sentences, match.context.start, key=lambda span: span[0]) - 1]
        allowed = [
            (replace(use, room=room), self._in_case_of(use, sense))
            for seed, sense in self._senses[match.seed]
            if (use := use_of(match, seed, sentence, self._language, self._parse))
            if self._grammar.allows(use, sense)
        ]
        if len(roles := {sense.role for _, sense in allowed}) > 1:  # the sentence tells which role it has
            roles = {sense.role for use, sense in allowed if self._can_word(use, sense)} or roles
        return tuple(each for each in allowed if each[1].role in roles)

    def _can_word(self, use: Use, sense: Sense) -> bool:
        return any(any(self._grammar.wordings(use, sense, each)) for each in sense.paraphrases)

    def _in_case_of(self, use: Use, sense: Sense) -> Sense:
        """An entry typed as "North Star: Main Goal" is no name if the text has "north star"."""
        if not is_title(sense.expression) or (is_title(use.context.expression) and not use.is_in_headline):
            return sense
        return replace(
            sense, paraphrases=tuple(without_title_case(p, self._language) for p in sense.paraphrases)
        )

    def _is_extended(self, use: Use) -> bool:
        images = self._images(tuple(self._lemmatize(word.given) for word in use.words))
        return not images.isdisjoint(map(self._lemmatize, words(f"{use.before} {use.after}".lower())))

    def _images_of(self, lemmas: tuple[str, ...]) -> frozenset[str]:
        """The other long words, past the first, of sayings that hold these: "every cloud has a ..."."""
        own = " ".join(("", *lemmas, ""))
        rests = (longer.replace(own, " ").split() for longer in self._spaced if own in longer)
        found = (word for rest in rests if len(rest) > 1 for word in rest[1:] if len(word) > _SHORT)
        return frozenset(found) - self._language.function_words

    def _is_foreign(self, use: Use) -> bool:
        """A sentence in another language may borrow an idiom, but a paraphrase would be out of place."""
        plain = [word for word in words(f"{use.before} {use.after}") if word.isalpha() and word.islower()]
        unknown = sum(not self._lemmatize.knows(word) for word in plain)
        return self._lemmatize.covers_language and unknown > max(2, len(plain) / 3)


def _mark(flags: bytearray, start: int, end: int) -> None:
    flags[start:end] = b"\1" * (end - start)


def _unwrapped(space: re.Match[str]) -> str:
    """A single line break becomes spaces, so that offsets stay. A blank line still parts sentences."""
    return " " * len(space[0]) if len(f"{space[0]}.".splitlines()) == 2 else space[0]


def _precedence(use: Use) -> tuple[int, ...]:
    """Of overlapping uses, the longest unbroken one: no part of "a shot in the dark" means "in the dark"."""
    empty = sum(not filler for _, filler in use.fillers)
    return len(use.inserted), -len(use.words), empty, len(use.inflected), -len(use.fillers)
