"""Where a passage quotes someone, whose words must not be changed."""

import re

from unidiom.text.spans import Span

_OPENING = r"(?<![^\s(\[—–:“\"-])"
_MARK = re.compile(
    rf"(?P<double>[“«„]|{_OPENING}\"(?=[^\s,.])|^\")|(?P<end_double>[”»\"])"
    rf"|(?P<single>(?:‘|{_OPENING}')(?!\s|\d\ds\b|(?:em|til|tis|n)\b))|(?P<end_single>[’'](?!\w))"
)


def quoted_spans(passage: str) -> list[Span]:
    """A quotation may run on from the passage before, or into the next."""
    spans = []
    opened: dict[str, int] = {}
    for mark in _MARK.finditer(passage):
        kind, previous = str(mark.lastgroup), passage[mark.start() - 1 : mark.start()]
        if not kind.startswith("end_"):
            opened.setdefault(kind, mark.start())
        elif (start := opened.get(kind := kind.removeprefix("end_"))) is not None:
            spans.append((start, mark.end()))
            if kind == "double" or previous != "s":  # 'the players' union' goes on to its next mark
                del opened[kind]
        elif previous in tuple(".,!?") or (kind == "double" and not previous.isdigit()):
            spans.append((spans[-1][1] if spans else 0, mark.end()))
    closed = {start for start, _ in spans}
    return spans + [(start, len(passage)) for start in opened.values() if start not in closed]
