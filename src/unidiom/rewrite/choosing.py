"""Let the masked LM choose a use's form, wording and sense, or refuse them all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from os.path import commonprefix
from typing import TYPE_CHECKING

import numpy as np

from unidiom.rewrite.grammar import Wording
from unidiom.rewrite.reading import window
from unidiom.rewrite.uses import Use
from unidiom.text.spans import Context

if TYPE_CHECKING:
    from unidiom.lm.reader import Reader

_REACH = 8  # words on each side
_LAST = re.compile(r"(\w+|\S)\s*\Z")
_FIRST = re.compile(r"\s*(\w+|\S)")
MARGIN = 2.0
TOLERANCE = 6.0


@dataclass(frozen=True)
class Option:
    """The forms that one paraphrase could take in a use."""

    use: Use
    forms: Sequence[Wording]


def _in_sentence(use: Use, wording: Wording) -> Context:
    before = use.before if wording.before is None else wording.before
    is_first = use.written[0].isupper() and not before.strip()
    phrase = wording.phrase[0].upper() + wording.phrase[1:] if is_first else wording.phrase
    parts = before, phrase, use.after
    return window(
        Context.from_parts(*(part.lower() if use.is_in_headline else part for part in parts)), _REACH
    )


def best_forms(reader: "Reader", options: Sequence[Option]) -> list[Wording]:
    """The form whose own words are likeliest where they differ from the other forms'."""
    contexts = []
    for option in options:
        sentences = [_in_sentence(option.use, form) for form in option.forms]
        texts = [sentence.text.split(" ") for sentence in sentences]
        shared = [len(commonprefix(each)) for each in (texts, [text[::-1] for text in texts])]
        for text in texts if len(texts) > 1 else ():
            start = min(shared[0], len(text) - 1)
            end = max(start + 1, len(text) - shared[1])
            before, own, after = (" ".join(part) for part in (text[:start], text[start:end], text[end:]))
            contexts.append(Context.from_parts(before + " " * bool(before), own, " " * bool(after) + after))
    scores = iter(reader.log_probabilities(contexts, in_turn=True))
    return [
        option.forms[int(np.argmax(list(islice(scores, len(option.forms)))))]
        if len(option.forms) > 1
        else option.forms[0]
        for option in options
    ]


def outer_fits(reader: "Reader", pairs: Sequence[tuple[Use, Wording]]) -> np.ndarray:
    """The log probability of the word on each side, given the wording."""
    contexts = []
    for pair in pairs:
        sentence = _in_sentence(*pair)
        last, first = (
            _LAST.search(sentence.text, 0, sentence.start),
            _FIRST.match(sentence.text, sentence.end),
        )
        contexts.append(Context(sentence.text, tuple(word.span(1) for word in (last, first) if word)))
    return reader.log_probabilities(contexts)


def choose(reader: "Reader", offers: Sequence[Sequence[Option]]) -> list[Wording | None]:
    """For each use, given its options in the dictionary's order."""
    forms = iter(best_forms(reader, [option for offer in offers for option in offer]))
    chosen: list[Wording | None] = [None] * len(offers)
    rivals = [list(islice(forms, len(offer))) for offer in offers]
    pairs = [
        (offer[0].use, wording)
        for offer, own in zip(offers, rivals, strict=True)
        for wording in (Wording(offer[0].use.written), *own)
    ]
    fits = iter(outer_fits(reader, pairs))
    for index, own in enumerate(rivals):
        original, *scores = islice(fits, len(own) + 1)
        best = int(np.argmax(np.array(scores) - MARGIN * np.arange(len(own))))
        chosen[index] = own[best] if scores[best] > original - TOLERANCE else None
    return chosen
