"""A match, taken apart: each word of the headword, and what stands in its slots and between its words."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from unidiom.find.finder import Match
from unidiom.find.seeds import Seed
from unidiom.rewrite.syntax.tree import Node, Phrase
from unidiom.text.expressions import HYPHENS
from unidiom.text.languages import Language
from unidiom.text.spans import Context, Span
from unidiom.text.tokens import word_key, word_spans, words
from unidiom.text.windows import is_headline

Parse = Callable[[str, Span, Span], list[Node]]  # a text, a sentence of it, and a use in that

_REACH = 400  # characters of a sentence on each side
_JOINED_BEFORE = re.compile(rf"(?:[/_#@=\\]|\w[{HYPHENS}.'’])\Z")
_JOINED_AFTER = re.compile(rf"[/_@=\\]|[{HYPHENS}]\w|\.[a-z]")
_SEPARATORS = f" \t\xa0,'’{HYPHENS}"


@dataclass(frozen=True)
class Word:
    given: str  # in the headword
    found: str  # in the text; both are in lower case
    span: Span


@dataclass(frozen=True)
class Use:
    """`words` are in the headword's order. Spans count characters of the passage."""

    headword: str
    context: Context  # the passage, with the spans of the words
    span: Span  # of the words and the fillers
    bounds: Span  # of the sentence
    words: tuple[Word, ...]
    fillers: tuple[tuple[str, str], ...]  # each slot as the headword has it, and its text, which may be empty
    inserted: tuple[tuple[int, str], ...]  # other text, with the index of the word that it stands before
    room: Span  # between the uses or quotations on each side; no word beyond it may change with this use
    parse: Parse = field(compare=False, repr=False)

    @cached_property
    def phrase(self) -> Phrase:
        """Its place in the sentence's tree. Asking for this runs a model."""
        sentence = self.parse(self.context.text, self.bounds, self.span)
        own = [next(node for node in sentence if node.span[1] > word.span[0]) for word in self.words]
        return Phrase(sentence, self.span, own)

    @property
    def before(self) -> str:
        return self.context.text[self.bounds[0] : self.span[0]]

    @property
    def written(self) -> str:
        return self.context.text[slice(*self.span)]

    @property
    def after(self) -> str:
        return self.context.text[self.span[1] : self.bounds[1]]

    @property
    def sentence(self) -> Context:
        start, end = self.bounds
        spans = tuple((left - start, right - start) for left, right in self.context.spans)
        return Context(self.context.text[start:end], spans)

    @property
    def inflected(self) -> list[int]:
        """The indices of the words that are not in the headword's form."""
        return [index for index, word in enumerate(self.words) if word.given != word.found]

    @property
    def is_reordered(self) -> bool:
        return any(word.span < self.words[0].span for word in self.words)

    @property
    def is_hyphenated(self) -> bool:
        """Whether its first two words are joined."""
        return self.context.text.startswith(tuple(HYPHENS), self.words[0].span[1])

    @cached_property
    def is_in_headline(self) -> bool:
        return is_headline(self.sentence.text) and bool(words(self.before + self.after))

    @property
    def is_acronym(self) -> bool:
        """Whether its capitals are the headword's, as in "EOD", and say nothing of the sentence's."""
        return self.headword.isupper() and not self.sentence.text.isupper()

    @property
    def is_running_text(self) -> bool:
        """False for part of an address, or of a longer word."""
        return not (_JOINED_BEFORE.search(self.before[-2:]) or _JOINED_AFTER.match(self.after))

    @property
    def is_name(self) -> bool:
        """Whether it has capitals that neither its headword nor its place explains."""
        text, own = self.context.text, tuple(words(self.headword))
        later = (text[slice(*word.span)] for word in self.words if word.span[0] > self.span[0])
        return not self.is_in_headline and any(
            word.istitle() and len(word) > 1 and not word.startswith(own) for word in later
        )


def use_of(match: Match, seed: Seed, sentence: Span, language: Language, parse: Parse) -> Use | None:
    """None unless the match holds each word of its seed once."""
    text = match.context.text
    spans = [(at + left, at + right) for at, end in match.spans for left, right in word_spans(text[at:end])]
    if len(spans) != len(seed.forms):
        return None

    def likeness(order: list[Span]) -> int:
        return sum(word_key(text[slice(*span)]) == form for span, form in zip(order, seed.forms, strict=True))

    if match.kind == "reordered":  # the first word has moved, unless only a slot is empty
        spans = max(([spans[at], *spans[:at], *spans[at + 1 :]] for at in range(len(spans))), key=likeness)
    found = tuple(Word(f, word_key(text[slice(*s)]), s) for f, s in zip(seed.forms, spans, strict=True))
    start, end = min(match.spans + match.fillers)[0], max(match.spans + match.fillers)[1]
    if seed.slots[0] and start < match.context.start:  # the finder takes only the s of "Ann's"
        start -= len(re.split(r"[^\w'’-]", text[max(0, start - _REACH) : start])[-1])

    ends = sorted([start, *(right for _, right in spans)])
    gaps = [text[max(at for at in ends if at <= left) : left] for left, _ in spans]
    gaps.append(text[match.context.end : end])
    keys = (word_key(piece.strip(",;:.!?")) for piece in seed.text.split())
    names = (key for key in keys if key in language.slots | language.possessive_slots)
    fillers = tuple(
        (next(names, ""), gap.strip()) for gap, slot in zip(gaps, seed.slots, strict=True) if slot
    )
    inserted = tuple(
        (index, gap.strip())
        for index, gap in enumerate(gaps)
        if not seed.slots[index] and gap.strip(_SEPARATORS + seed.punctuation[index] + "".join(seed.symbols))
    )
    bounds = max(min(sentence[0], start), start - _REACH), min(max(sentence[1], end), end + _REACH)
    return Use(seed.text, match.context, (start, end), bounds, found, fillers, inserted, bounds, parse)
