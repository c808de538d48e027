"""A seed: the usual form of an expression, perhaps with open slots."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from pathlib import Path
from typing import Self

from unidiom.errors import UnidiomError
from unidiom.text.cupt import Sentence, is_conllu, read_annotated
from unidiom.text.expressions import checked_expression, read_expressions
from unidiom.text.languages import Language
from unidiom.text.tokens import Lemmatizer, word_key, word_spans, words

SYMBOL = re.compile(r"[#$%&+<=>@^£¥§°€]|(?<!\S)\.\Z")  # between words; the last is the dot of ".NET"


class Slot(Enum):
    REQUIRED = auto()  # X is the new Y
    OBJECT = auto()  # throw someone under the bus: empty in the passive
    POSSESSIVE = auto()  # pull one's leg


@dataclass(frozen=True, slots=True)
class Seed:
    """`slots` and `punctuation` have an item for the place before each word, and one after the last."""

    text: str
    forms: tuple[str, ...]
    lemmas: tuple[str, ...]
    tags: tuple[str, ...] | None
    slots: tuple[Slot | None, ...]
    punctuation: tuple[str, ...]
    category: str = ""
    symbols: tuple[str, ...] = ()  # for the same places, if it has any: "C++" is not "C"

    @property
    def key(self) -> tuple:
        """Seeds with one key match the same text."""
        return self.forms, self.slots, self.symbols

    @classmethod
    def parse(cls, text: str, language: Language, lemmatize: Lemmatizer) -> Self:
        text = checked_expression(text)
        pieces = [(piece, _slot(piece, language)) for piece in text.split()]
        if sum(len(words(piece)) for piece, slot in pieces if not slot) < 2:
            pieces = [(text, None)]  # "Generation X" and "something else" mean what they say
        fixed, slots = "", {}
        for piece, slot in pieces:
            if slot:
                slots[len(words(fixed))] = slot
            fixed += " " + (piece[len(piece.rstrip(",;:.!?")) :] if slot else piece)
        spans = word_spans(fixed)
        if not spans:
            raise UnidiomError(f"the expression {text!r} has no words")
        forms = tuple(word_key(fixed[start:end], language.code) for start, end in spans)
        gaps = pairwise([(0, 0), *spans, (len(fixed), 0)])
        symbols = tuple("".join(SYMBOL.findall(fixed, left[1], right[0])) for left, right in gaps)
        return cls(
            text,
            forms,
            tuple(map(lemmatize, forms)),
            tags=None,
            slots=tuple(slots.get(place) for place in range(len(forms) + 1)),
            punctuation=("", *(fixed[left[1] : right[0]].strip() for left, right in pairwise(spans)), ""),
            symbols=symbols if any(symbols) else (),
        )

    @classmethod
    def from_annotation(
        cls, sentence: Sentence, positions: tuple[int, ...], category: str, lang: str = ""
    ) -> Self:
        return cls(
            " ".join(sentence.forms[position] for position in positions),
            tuple(word_key(sentence.forms[position], lang) for position in positions),
            tuple(word_key(sentence.lemmas[position], lang) for position in positions),
            tuple(sentence.tags[position] for position in positions),
            slots=(None,) * (len(positions) + 1),
            punctuation=("",) * (len(positions) + 1),
            category=category,
        )


def _slot(piece: str, language: Language) -> Slot | None:
    piece = piece.strip(',;:.!?()[]"')
    if piece in ("X", "Y", "Z"):
        return Slot.REQUIRED
    if (key := word_key(piece)) in language.possessive_slots:
        return Slot.POSSESSIVE
    return Slot.OBJECT if key in language.slots else None


def annotated_seeds(sentences: Iterable[Sentence], lang: str = "") -> list[Seed]:
    """A seed for each annotated sequence of lemmas. Its first occurrence gives it its other layers."""
    seeds: dict[tuple[str, ...], Seed] = {}
    for sentence in sentences:
        for annotation in sentence.annotations:
            seed = Seed.from_annotation(sentence, *annotation, lang)
            seeds.setdefault(seed.lemmas, seed)
    return list(seeds.values())


def read_seeds(path: str | Path, encoding: str | None = None, lang: str = "en") -> list[str] | list[Seed]:
    """One expression a line, or the expressions that a .cupt file annotates."""
    if is_conllu(path):
        return annotated_seeds(read_annotated(path, encoding), lang)
    return read_expressions(path, encoding, lang)
