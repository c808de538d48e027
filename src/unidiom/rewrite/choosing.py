"""Let the masked LM choose a use's form, wording and sense, or refuse them all."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import TYPE_CHECKING

import numpy as np

from unidiom.rewrite.grammar import Wording
from unidiom.rewrite.reading import window
from unidiom.rewrite.uses import Use
from unidiom.text.spans import Context

if TYPE_CHECKING:
    from unidiom.lm.reader import Reader

Forms = Sequence[Wording]  # of one paraphrase

_REACH = 8  # words on each side
_LAST = re.compile(r"(\w+|\S)\s*\Z")
_FIRST = re.compile(r"\s*(\w+|\S)")
MARGIN = 2.0
TOLERANCE = 6.0


def choose(reader: "Reader", offers: Sequence[tuple[Use, Sequence[Forms]]]) -> list[Wording | None]:
    """For each use, given its paraphrases in the dictionary's order."""
    best = _best_forms(reader, [(use, forms) for use, options in offers for forms in options])
    rivals = [(use, list(islice(best, len(options)))) for use, options in offers]
    contexts = [_neighbours(use, each) for use, own in rivals if own for each in (Wording(use.written), *own)]
    fits = iter(reader.log_probabilities(contexts))
    return [_winner(own, *islice(fits, len(own) + 1)) if own else None for _, own in rivals]


def _winner(wordings: Sequence[Wording], original: float, *fits: float) -> Wording | None:
    best = int(np.argmax(np.array(fits) - MARGIN * np.arange(len(fits))))
    return wordings[best] if fits[best] > original - TOLERANCE else None


def _best_forms(reader: "Reader", options: Sequence[tuple[Use, Forms]]) -> Iterator[Wording]:
    """Of each paraphrase, the form that is likeliest where it differs from the others."""
    contexts = [context for use, forms in options if len(forms) > 1 for context in _differences(use, forms)]
    scores = iter(reader.log_probabilities(contexts, in_turn=True))
    for _, forms in options:
        yield forms[int(np.argmax(list(islice(scores, len(forms))))) if len(forms) > 1 else 0]


def _differences(use: Use, forms: Forms) -> Iterator[Context]:
    texts = [_in_sentence(use, form).text.split(" ") for form in forms]
    first, last = _shared(texts), _shared([text[::-1] for text in texts])
    for text in texts:
        start = min(first, len(text) - 1)
        end = max(start + 1, len(text) - last)
        parts = [*text[:start], ""], text[start:end], ["", *text[end:]]
        yield Context.from_parts(*map(" ".join, parts))


def _shared(texts: Sequence[Sequence[str]]) -> int:
    """How many words they all begin with."""
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*texts, strict=False))))


def _neighbours(use: Use, wording: Wording) -> Context:
    """The sentence after the change, with the word on each side as its spans."""
    sentence = _in_sentence(use, wording)
    last, first = _LAST.search(sentence.text, 0, sentence.start), _FIRST.match(sentence.text, sentence.end)
    return Context(sentence.text, tuple(word.span(1) for word in (last, first) if word))


def _in_sentence(use: Use, wording: Wording) -> Context:
    before, phrase = use.before if wording.before is None else wording.before, wording.phrase
    if (use.before + use.written)[0].isupper() and not before:
        phrase = phrase[0].upper() + phrase[1:]
    parts = (part.lower() if use.is_in_headline else part for part in (before, phrase, use.after))
    return window(Context.from_parts(*parts), _REACH)
