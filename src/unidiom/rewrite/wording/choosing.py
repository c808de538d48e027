"""Let the masked LM choose a use's form and wording, or refuse them all."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from unidiom.rewrite.uses import Use
from unidiom.rewrite.wording.grammar import Wording
from unidiom.text.spans import Context
from unidiom.text.windows import window

if TYPE_CHECKING:
    from unidiom.lm.reader import Reader

T = TypeVar("T")
Forms = tuple[Wording, ...]  # of one paraphrase
Paraphrases = tuple[Forms, ...]  # of one sense, the safest first

_REACH = 8  # words on each side
_LAST = re.compile(r"(\w+|\S)\s*\Z")
_FIRST = re.compile(r"\s*(\w+|\S)")
# In log probability of the two neighbouring words. No data set labels which replacements are grammatical,
# so both were read off a sample of the tuning idioms.
_MARGIN = 2.0  # by which a paraphrase must beat the one before it
_TOLERANCE = 6.0  # by which it may fall short of the idiom itself


class Choice(NamedTuple):
    wording: Wording
    fits: bool  # if not, it is good only for a gloss
    others: tuple[Wording, ...] = ()  # for a person to choose instead: of this sense, then of the rest


def choose(reader: "Reader", offers: Sequence[tuple[Use, Sequence[Paraphrases]]]) -> list[Choice | None]:
    """Of each use's first sense, the wording that best predicts its neighbours."""
    options = [(use, senses[0]) for use, senses in offers]
    best = _best_forms(reader, [(use, forms) for use, sense in options for forms in sense])
    rivals = [(use, list(islice(best, len(sense)))) for use, sense in options]
    contexts = [_neighbours(use, each) for use, own in rivals if own for each in (Wording(use.written), *own)]
    fits = iter(reader.log_probabilities(contexts))
    rests = ([forms[0] for sense in senses[1:] for forms in sense] for _, senses in offers)
    return [
        _winner(own, rest, *islice(fits, len(own) + 1)) if own else None
        for (_, own), rest in zip(rivals, rests, strict=True)
    ]


def _winner(wordings: Sequence[Wording], rest: Sequence[Wording], original: float, *fits: float) -> Choice:
    best = int(np.argmax(np.array(fits) - _MARGIN * np.arange(len(fits))))
    others = (*wordings[:best], *wordings[best + 1 :], *rest)
    return Choice(wordings[best], fits[best] > original - _TOLERANCE, others)


def _best(rivals: Sequence[T], scores: Iterator[float]) -> T:
    """One without rivals has no score."""
    return rivals[int(np.argmax(list(islice(scores, len(rivals))))) if len(rivals) > 1 else 0]


def _best_forms(reader: "Reader", options: Sequence[tuple[Use, Forms]]) -> Iterator[Wording]:
    """Of each paraphrase, the form that is likeliest where it differs from the others."""
    contexts = [context for use, forms in options if len(forms) > 1 for context in _differences(use, forms)]
    scores = iter(reader.log_probabilities(contexts, in_turn=True))
    return (_best(forms, scores) for _, forms in options)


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
    """The sentence after the change, with the word on each side as its spans. A comma tells nothing."""
    sentence = _in_sentence(use, wording)
    last, first = _LAST.search(sentence.text, 0, sentence.start), _FIRST.match(sentence.text, sentence.end)
    return Context(sentence.text, tuple(word.span(1) for word in (last, first) if word and word[1] != ","))


def _in_sentence(use: Use, wording: Wording) -> Context:
    (before, after), phrase = wording.around(use), wording.phrase
    if (use.before + use.written)[0].isupper() and not before:
        phrase = phrase[0].upper() + phrase[1:]
    parts = (part.lower() if use.is_in_headline else part for part in (before, phrase, after))
    return window(Context.from_parts(*parts), _REACH)
