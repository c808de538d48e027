"""A passage of plain prose that knows where it stands in its document, so that edits can be carried back."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from unidiom.rewrite.documents.edits import Edit, applied
from unidiom.text.spans import Span

_WORD = re.compile(r"(\S+)[ \n](?=\S)")
_SPACE = re.compile(r"(?<=\S) (?=\S)")


class Mark(NamedTuple):
    """Markup around prose, such as either `*` of an emphasis."""

    start: int
    end: int
    opens: bool


@dataclass(frozen=True)
class Passage:
    """Character `i` of `text` is written as `source[starts[i]:ends[i]]`, and only marks lie between them.

    A line break is always "\\n" here. In the source it takes in the next line's indentation or `>`.
    """

    source: str
    text: str
    starts: Sequence[int]
    ends: Sequence[int]
    span: Span  # of the whole in the source
    marks: Sequence[Mark] = ()
    is_quoted: bool = False  # as a whole
    kept_because: str = ""  # why it may not change, if so

    def in_source(self, start: int, end: int) -> Span:
        if start == end:
            return (self.ends[start - 1],) * 2 if start else (self.starts[0],) * 2
        return self.starts[start], self.ends[end - 1]

    def after(self, place: int) -> int:
        """Where an insertion goes in the source: past any marks that close there."""
        position = self.ends[place - 1]
        for mark in self.marks:
            if mark.start == position and not mark.opens:
                position = mark.end
        return position

    def ways_to_apply(self, edits: Sequence[Edit], escape: Callable[[str], str]) -> Iterator[list[Edit]]:
        """Edits of the source that have the effect of `edits`, those that move the fewest marks first."""
        edits = self._keeping_line_breaks([piece for edit in sorted(edits) for piece in self._by_word(*edit)])
        if not edits:
            return
        start, end = edits[0][0], edits[-1][1]
        merged = (start, end, applied(self.text, edits)[start : end - len(self.text) or None])
        for pieces in (edits, [merged]):
            yield self._carried_back(pieces, escape)

    def _by_word(self, start: int, end: int, new: str) -> Iterator[Edit]:
        """Pair words off from the left, so that what lies between them stays: `a **piece` is `an **easy`."""
        while (old := _WORD.match(self.text, start, end)) and (word := _WORD.match(new)):
            yield start, old.end(1), word[1]
            start, new = old.end(), new[word.end() :]
        yield start, end, new

    def _keeping_line_breaks(self, edits: list[Edit]) -> list[Edit]:
        """Move each break that the edits swallow to a space nearby. Nothing, if there is no such space."""
        kept = list(edits)
        for index, (start, end, new) in enumerate(edits):
            lost = self.text.count("\n", start, end) - new.count("\n")
            inside = min(lost, new.strip().count(" "))
            kept[index] = start, end, new.replace(new.strip(), "\n".join(new.strip().rsplit(" ", inside)), 1)
            for _ in range(lost - inside):
                if (space := self._free_space(start, end, kept)) is None:
                    return []
                kept.append((space, space + 1, "\n"))
        return sorted(kept)

    def _free_space(self, start: int, end: int, edits: list[Edit]) -> int | None:
        """The nearest space that no edit takes: before `start` on its line, or else after `end`."""
        before = _SPACE.finditer(self.text, self.text.rfind("\n", 0, start) + 1, start + 1)
        after = _SPACE.finditer(self.text, end, (self.text + "\n").index("\n", end))
        places = (space.start() for space in (*reversed(list(before)), *after))
        return next((at for at in places if not any(left <= at < right for left, right, _ in edits)), None)

    def _carried_back(self, edits: Sequence[Edit], escape: Callable[[str], str]) -> list[Edit]:
        """Marks inside a replaced stretch go around its replacement."""
        breaks = (
            self.source[self.starts[place] : self.ends[place]]
            for start, end, _ in edits
            for place in range(start, end)
            if self.text[place] == "\n"
        )
        broken = partial(re.sub, "\n", lambda _: next(breaks))
        carried = []
        for first, last, new in edits:
            start, end = self.in_source(first, last)
            inside = [mark for mark in self.marks if start <= mark.start < end]
            opening = "".join(self.source[mark.start : mark.end] for mark in inside if mark.opens)
            closing = "".join(self.source[mark.start : mark.end] for mark in inside if not mark.opens)
            if words := new.strip():
                before, _, after = new.partition(words)
                new = broken(before) + opening + broken(escape(words)) + closing + broken(after)
            else:
                new = closing + broken(new) + opening
            carried.append((start, end, new))
        return carried
