"""A document as passages of prose, and the changes to those passages as edits of the document."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from unidiom.rewrite.documents.edits import Edit, applied
from unidiom.rewrite.documents.passages import Passage
from unidiom.text.spans import Span

OBJECT = "\ufffc"  # stands in the prose for anything that is not prose
# Even in plain text: `code`, a --long-option, and an :emoji-name:
CODE = re.compile(r"(?<!`)(`+)[^`'\s][^`']*(?<!\s)\1|(?<!\S)--\w+-[\w-]+|(?<!\S):[\w-]+:")
_LINE = re.compile(r"(?!\Z)([^\r\n]*)\r?\n?")
_FENCE = re.compile(r"[ \t]*(`{3,})([^`']*)")
_WRAPPED_WIDTH = 120  # a longer line was not wrapped by anyone
_WRAPPED_LINES = 100


class Offer(NamedTuple):
    """A wording that a person may choose, inflected to suit the sentence."""

    wording: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Change:
    """An idiomatic use. It has no `edits` in a quotation, or where no replacement would be grammatical."""

    expression: str  # as written
    spans: tuple[Span, ...]
    paraphrase: str  # inflected to suit the sentence
    confidence: float  # the probability that the use has one of the dictionary's meanings
    headword: str
    edits: tuple[Edit, ...]
    meaning: str  # for a gloss: the paraphrase, with its object
    gloss_at: int
    offers: tuple[Offer, ...] = ()  # the best first, also where it is too doubtful to be in `edits`


@dataclass(frozen=True)
class Finding:
    """A use of an idiom. `spans` count characters of the document; `line` and `column` count from 1."""

    expression: str  # its own words, as written
    spans: tuple[Span, ...]
    paraphrase: str
    confidence: float
    text: str  # those words with any that stand between them, such as an object
    meaning: str  # of `text`: the paraphrase with that object
    headword: str  # as in the dictionary
    line: int
    column: int
    edits: tuple[Edit, ...]  # of the document; none where the text must stay as it is


class Document:
    """Plain text, or a run of its lines. Each line is a passage, unless it was wrapped in mid-sentence."""

    escapes: tuple[Callable[[str], str], ...] = (str,)  # ways to write new text into it, the plainest first

    def __init__(self, source: str, first_line: int = 1, fence: str = "") -> None:
        self.source, self.first_line = source, first_line
        self.lines = line_spans(source)
        self._fence = fence  # that earlier lines left open

    @cached_property
    def fences(self) -> list[str]:
        """The code fence that is open before each line, and after the last. Markdown is often piped in."""
        fences = [self._fence]
        for span in self.lines:
            if not (found := _FENCE.fullmatch(self.source, *span)):
                fences.append(fences[-1])
            elif fences[-1]:
                fences.append("" if found[1].startswith(fences[-1]) and not found[2].strip() else fences[-1])
            else:
                fences.append(found[1])
        return fences

    @cached_property
    def passages(self) -> list[Passage]:
        runs: list[list[Span]] = []
        for (start, end), around in zip(self.lines, pairwise(self.fences), strict=True):
            if any(around):
                runs.append([(start, start)])
            elif runs and self._continues(runs[-1], self.source[start:end]):
                runs[-1].append((start, end))
            else:
                runs.append([(start, end)])
        return [self._passage(run) for run in runs if self.source[slice(*run[0])].strip()]

    def _continues(self, run: Sequence[Span], line: str) -> bool:
        """Whether `line` carries on a hard-wrapped paragraph, and is not the next of a list of sentences."""
        last, line = self.source[slice(*run[-1])].strip(), line.strip()
        if not last or not line or len(last) > _WRAPPED_WIDTH or "\t" in last or len(run) >= _WRAPPED_LINES:
            return False
        if _is_quoted(last) != _is_quoted(line):
            return False
        return len(run) > 1 or last[-1] == "," or (line[0].islower() and last[-1] not in ".!?")

    def _passage(self, lines: Sequence[Span]) -> Passage:
        starts: Sequence[int]
        if len(lines) == 1:
            starts = range(lines[0][0], lines[0][1] + 1)
        else:
            lines = [_trim(self.source, *line) for line in lines]
            starts = [place for start, end in lines for place in range(start, end + 1)]
        text = masked(CODE, "\n".join(self.source[start:end] for start, end in lines))
        span = (starts[0], starts[-1])
        return Passage(self.source, text, starts[:-1], starts[1:], span, is_quoted=_is_quoted(text))

    def prose(self, quotations: bool = False) -> list[str]:
        """One text for each passage. Without `quotations`, that of a quoted passage is empty."""
        return ["" if passage.is_quoted and not quotations else passage.text for passage in self.passages]

    def without_last_passage(self) -> tuple["Document", str]:
        """The lines before the last passage, and the text of the rest."""
        cut = self.lines[self.line_index(self.passages[-1].span[0])][0]
        return Document(self.source[:cut], self.first_line, self._fence), self.source[cut:]

    def line_index(self, position: int) -> int:
        return bisect_right(self.lines, position, key=lambda span: span[0]) - 1

    def line_and_column(self, position: int) -> tuple[int, int]:
        index = self.line_index(position)
        return self.first_line + index, position - self.lines[index][0] + 1

    def revised(self, findings: Iterable[Finding]) -> str:
        """The source after the findings' edits. It has as many lines as before."""
        return applied(self.source, (edit for finding in findings for edit in finding.edits))

    def findings(self, changes: Iterable[Sequence[Change]], gloss: bool = False) -> Iterator[Finding]:
        """Place each passage's changes. With `gloss`, their edits explain and do not replace."""
        for passage, found in zip(self.passages, changes, strict=True):
            made: list[Edit] = []
            for change in found:
                edits = self.edits_for(passage, change, made, gloss)
                made += edits
                spans = tuple(passage.in_source(*span) for span in change.spans)
                yield Finding(
                    change.expression.replace("\n", " "),
                    spans,
                    change.paraphrase.replace("\n", " "),
                    change.confidence,
                    passage.text[change.spans[0][0] : change.spans[-1][1]].replace("\n", " "),
                    change.meaning.replace("\n", " "),
                    change.headword,
                    *self.line_and_column(spans[0][0]),
                    edits,
                )

    def edits_for(self, passage: Passage, change: Change, made: list[Edit], gloss: bool) -> tuple[Edit, ...]:
        """Edits of the source that make a change, beside those `made` in its passage. Maybe none."""
        ways = self._ways(passage, change, gloss)
        return tuple(next((way for way in ways if self._can_apply(passage, sorted(made + way))), ()))

    def _ways(self, passage: Passage, change: Change, gloss: bool) -> Iterator[list[Edit]]:
        for escape in self.escapes:
            if gloss:
                place = passage.after(change.gloss_at)
                yield [(place, place, escape(" [" + change.meaning.replace("\n", " ") + "]"))]
            elif change.edits:
                yield from passage.ways_to_apply(change.edits, escape)

    def _can_apply(self, passage: Passage, edits: Sequence[Edit]) -> bool:
        return not passage.kept_because and all(left[1] <= right[0] for left, right in pairwise(edits))


def masked(pattern: re.Pattern[str], text: str) -> str:
    """Offsets and line breaks stay."""
    return pattern.sub(lambda found: re.sub(".", OBJECT, found[0]), text)


def line_spans(text: str) -> list[Span]:
    """Each line without its ending."""
    return [line.span(1) for line in _LINE.finditer(text)]


def _trim(text: str, start: int, end: int) -> Span:
    line = text[start:end]
    start += len(line) - len(line.lstrip(" \t"))
    return start, start + len(line.strip(" \t"))


def _is_quoted(line: str) -> bool:
    """As in an email."""
    return line.lstrip().startswith(">")
