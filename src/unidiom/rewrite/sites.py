"""Where a paraphrase would go in a line, and what grammar asks of it there."""

import re
from dataclasses import dataclass
from functools import cached_property

from unidiom.find.finder import Match
from unidiom.text import english
from unidiom.text.spans import Context, Span
from unidiom.text.tokens import word_key, words

_REACH = 200  # characters of the sentence that are read on each side
_SENTENCE_BREAK = re.compile(
    r"(?<!\b[A-Z])(?<!\b[DM]r)(?<!\bM[r]s)(?<!\bSt)[.!?][\"'”’)]*\s+(?=[\"'“‘(]?[A-Z])|\t"
)
_JOINED_BEFORE = re.compile(r"(?:[/_#@=\\]|\w[-.])\Z")
_JOINED_AFTER = re.compile(r"[/_@=\\]|[-.]\w")
_QUOTES = "\"'“”‘’`«»"
_SLOTS = ("someone", "somebody", "something", "sb", "sth")
_OWN_SLOT = "one's"  # stands for the subject, as in "lose one's temper"; "pull someone's leg" has an object
_OBJECTS = {"my": "me", "your": "you", "his": "him", "her": "her", "its": "it", "our": "us", "their": "them"}


@dataclass(frozen=True)
class Site:
    """`adverb`, a paraphrase and `object` together would take the place of `span`.

    `first` and `last` are the expression's end words, as the seed has them and as the text has them.
    """

    match: Match
    first: tuple[str, str]
    last: tuple[str, str]
    adverb: str = ""
    object: str = ""

    @property
    def span(self) -> Span:
        return self.match.context.start, self.match.context.end

    @property
    def written(self) -> str:
        return self.match.context.text[slice(*self.span)]

    @cached_property
    def _sides(self) -> tuple[str, str]:
        text, (start, end) = self.match.context.text, self.span
        after = text[end : end + _REACH]
        if ending := _SENTENCE_BREAK.search(after):
            after = after[: ending.end()].rstrip()
        return _SENTENCE_BREAK.split(text[max(0, start - _REACH) : start])[-1], after

    @property
    def opens_sentence(self) -> bool:
        return not re.search(r"\w[\s,;]*\Z", self._sides[0])

    @cached_property
    def is_in_headline(self) -> bool:
        others = [word for word in words(" ".join(self._sides)) if len(word) > 3]
        return sum(word[0].isupper() for word in others) > max(1, 0.7 * len(others))

    @cached_property
    def sentence(self) -> Context:
        """The sentence as the models read it: "They [threw under the bus] her"."""
        before, after = self._sides
        expression = self.match.text if self.adverb or self.object else self.written
        parts = before + self.adverb, expression, self.object + after
        return Context.from_parts(*(part.lower() if self.is_in_headline else part for part in parts))


def site_of(match: Match, lang: str) -> Site | None:
    """None where no paraphrase could stand: a reordered expression, or one with other words inside it."""
    pieces = match.seed.split()
    is_slot = [piece.lower().removesuffix("'s") in _SLOTS or piece.lower() == _OWN_SLOT for piece in pieces]
    fixed = " ".join(piece for piece, slot in zip(pieces, is_slot, strict=True) if not slot)
    given, found = ([word_key(word) for word in words(text)] for text in (match.seed, match.text))
    if len(given) != len(found):
        given = [word_key(word) for word in words(fixed)]
    # An idiom is frozen but for its first and last words.
    if len(given) != len(found) or given[1:-1] != found[1:-1]:
        return None
    ends = (given[0], found[0]), (given[-1], found[-1])
    if len(match.spans) == 1:
        return Site(match, *ends)
    if len(match.spans) > 2 or match.kind == "reordered":
        return None
    text = match.context.text
    gap = text[match.spans[0][1] : match.spans[1][0]].strip()
    if any(text[start:end] == gap for start, end in match.fillers):
        filler = _object(gap, match.seed.lower().split()) if lang == "en" else gap
        return None if filler is None else Site(match, *ends, object=f" {filler}".rstrip())
    if lang == "en" and gap.lower().endswith("ly") and "ADV" in english.lemmas(gap):
        return Site(match, *ends, adverb=f"{gap} ") if english.is_base_verb(given[0]) else None
    return None


def _object(filler: str, seed: list[str]) -> str | None:
    """What a slot's filler becomes after the paraphrase: "pulled my leg" is "teased me"."""
    if _OWN_SLOT in seed:
        return "" if filler.lower().removesuffix(" own") in _OBJECTS else None
    if not any(piece.endswith("'s") and piece[:-2] in _SLOTS for piece in seed):
        return filler
    if filler.lower() in _OBJECTS:
        return _OBJECTS[filler.lower()].upper() if filler.isupper() else _OBJECTS[filler.lower()]
    owner = re.fullmatch(r"(.+)['’]s|(.+s)['’]", filler, re.IGNORECASE)
    return owner[1] or owner[2] if owner else None


def is_running_text(site: Site, lang: str) -> bool:
    """False for part of an address or a longer compound, a quoted mention, and a name."""
    text, (start, end) = site.match.context.text, site.span
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    if _JOINED_BEFORE.search(before) or _JOINED_AFTER.match(after):
        return False
    if before and before[-1] in _QUOTES and after and after[0] in _QUOTES:
        return False
    last = words(site.match.text)[-1]
    return lang != "en" or site.is_in_headline or last.isupper() or not last[0].isupper()
