"""Candidates of three shapes: a new word, a kept word with a new one, or a kept word alone.

The definer's answers join them, and are scored in the same slot.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from unidiom.lm.probes import Tokens
from unidiom.paraphrase.best.slots import Slot
from unidiom.paraphrase.generation import is_near_copy
from unidiom.paraphrase.parts import shapes_of
from unidiom.paraphrase.settings import Settings
from unidiom.text.expressions import normal_form
from unidiom.text.languages import language_of

_SINGLES = 30
_KEEPING = 20  # for each word that is kept
_SEARCHED = 400
_LONGEST = 4  # words


@dataclass(frozen=True)
class Proposal:
    """`score` is the sum of the tokens' log probabilities with the whole slot masked.

    `cohesion` is what that sum misses: the pointwise mutual information of the two parts.
    """

    text: str
    shape: str
    score: float
    inner: float  # as in `Paraphrase`
    cohesion: float = 0.0


class Proposer:
    def __init__(self, slot: Slot, expression: str, settings: Settings, defined: Sequence[str]) -> None:
        self._slot, self._settings, self._language = slot, settings, language_of(settings.lang)
        self._vocabulary = slot.engine.vocabulary
        self._expression = expression
        self._words = normal_form(expression, settings.lang).split()
        self._own = [tokens for word in expression.split() if (tokens := self._vocabulary.encode(word))]
        mask = self._vocabulary.mask
        self._left_out = shapes_of(settings.without)
        self._defined = defined
        keeps = len(self._own) == 2 and "kept_word" not in self._left_out
        self._kept = [(mask, *self._own[1]), (*self._own[0], mask)] if keeps else []
        two_masks = [(mask, mask)] if keeps or defined else []
        # Rows: one mask; the first and the second of two; then the open place of each of `_kept`.
        self._rows = slot.ask([(mask,), *two_masks, *self._kept])

    def proposals(self) -> list[Proposal]:
        distinct: dict[str, Proposal] = {}
        for each in (*self._own_words(), *self._singles(), *self._keeping_a_word(), *self._definitions()):
            if each.shape not in self._left_out and is_acceptable(
                each.text, self._expression, self._settings
            ):
                distinct.setdefault(each.text.lower(), each)
        return list(distinct.values())

    def _proposal(self, shape: str, *parts: Tokens, cohesion: float = 0.0) -> Proposal:
        """A part of several tokens is a whole word, and is scored by its first."""
        rows = [0] if len(parts) == 1 else [1, 2]
        firsts = [part[0] for part in parts]
        score = float(self._rows[rows, firsts].sum())
        inner = min(0.0, (score + cohesion) / len(parts))
        return Proposal(self._vocabulary.decode(sum(parts, ())), shape, score, inner, cohesion)

    def _best(self, scores: np.ndarray, count: int) -> list[int]:
        top = np.argpartition(-scores, min(_SEARCHED, len(scores) - 1))[:_SEARCHED]
        ordered = top[np.lexsort((top, -scores[top]))].tolist()
        return list(islice(filter(self._is_new_word, ordered), count))

    def _is_new_word(self, token: int) -> bool:
        word = self._vocabulary.decode([token])
        is_new = word.lower() not in self._words and word.lower() not in self._language.never
        is_word = self._vocabulary.is_wordlike[token] and self._vocabulary.starts_word[token]
        return (
            bool(is_word)
            and is_new
            and is_cased_like(word, self._expression)
            and self._slot.speller.knows(word)
        )

    def _own_words(self) -> Iterator[Proposal]:
        return (self._proposal("own_word", tokens) for tokens in self._own)

    def _definitions(self) -> Iterator[Proposal]:
        """The first and last words stand for a longer phrase."""
        for text in self._defined:
            words = [tokens for word in text.split() if (tokens := self._vocabulary.encode(word))]
            if words:
                yield replace(self._proposal("defined", words[0], *words[1:][-1:]), text=text)

    def _singles(self) -> Iterator[Proposal]:
        tokens = self._best(self._rows[0], _SINGLES)
        return (self._proposal("single", (token,)) for token in tokens)

    def _keeping_a_word(self) -> Iterator[Proposal]:
        for place in range(len(self._kept)):
            given, alone = self._rows[3 + place], self._rows[1 + place]
            for token in self._best(given, _KEEPING):
                parts = (self._own[0], (token,)) if place else ((token,), self._own[1])
                yield self._proposal("kept_word", *parts, cohesion=float(given[token] - alone[token]))


def is_cased_like(text: str, expression: str) -> bool:
    """A capital marks a name, unless the expression has one too."""
    return text == text.lower() or expression != expression.lower()


def _differ_in_number(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    return len(short) > 2 and long in (short + "s", short + "es")


def is_acceptable(text: str, expression: str, settings: Settings) -> bool:
    language = language_of(settings.lang)
    words, form = normal_form(text, settings.lang).split(), normal_form(expression, settings.lang)
    return (
        len("".join(words)) > 1
        and len(set(words)) == len(words) <= _LONGEST
        and language.never.isdisjoint(words)
        and not language.particles.issuperset(words)
        and not any(character.isdigit() for character in text)
        and not set(words) >= set(form.split())
        and not any(_differ_in_number(word, own) for word in words for own in form.split())
        and not is_near_copy(text, form, settings)
    )
