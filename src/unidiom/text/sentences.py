"""Where sentences end."""

import re
from functools import lru_cache

from sentencex import segment

from unidiom.text.languages import language_of
from unidiom.text.spans import Span

# Besides the full stop, which also ends an abbreviation.
SENTENCE_ENDS = "!?。｡．！？؟۔।॥։።፧။។"

_REACH = 30  # characters of the word on each side of a full stop


def split_sentences(text: str, lang: str) -> list[str]:
    """Each sentence, without the space around it."""
    return list(filter(None, map(str.strip, segment(language_of(lang).code, text))))


def sentence_spans(text: str, lang: str) -> list[Span]:
    spans, end = [], 0
    for sentence in split_sentences(text, lang):
        start = text.index(sentence, end)
        spans.append((start, end := start + len(sentence)))
    return spans


def ends_sentence(text: str, gap: Span, lang: str) -> bool:
    """Does a sentence end in this gap between two words?

    The splitter sees only those two: on a whole text it never splits inside quotation marks or brackets.
    """
    start, end = gap
    before = re.split(r"\s", text[max(0, start - _REACH) : start])[-1]
    after = re.split(r"\s", text[end : end + _REACH])[0]
    return _is_split(before, text[start:end], after, lang)


@lru_cache(maxsize=4096)
def _is_split(before: str, gap: str, after: str, lang: str) -> bool:
    ends = (end - len(before) for _, end in sentence_spans(before + gap + after, lang))
    return any(0 < end <= len(gap) for end in ends)
