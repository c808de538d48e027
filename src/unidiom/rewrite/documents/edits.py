"""Edits: what takes the place of a span of a text."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import accumulate

Edit = tuple[int, int, str]

_TOKEN = re.compile(r"\w+|\s+|.")


def edits_between(old: str, new: str, offset: int = 0) -> tuple[Edit, ...]:
    """The words that differ, for an `old` that stands at `offset`. A line break counts as a space."""
    olds, news = _TOKEN.findall(old), _TOKEN.findall(new)
    old_keys, new_keys = ([" " if token.isspace() else token for token in tokens] for tokens in (olds, news))
    matcher = SequenceMatcher(str.isspace, old_keys, new_keys, autojunk=False)
    places = list(accumulate(map(len, olds), initial=offset))
    return tuple(
        (places[start], places[end], "".join(news[first:last]))
        for tag, start, end, first, last in matcher.get_opcodes()
        if tag != "equal"
    )


def applied(text: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap."""
    pieces, position = [], 0
    for start, end, replacement in sorted(edits):
        pieces += [text[position:start], replacement]
        position = end
    return "".join(pieces) + text[position:]
