"""Where an expression stands in a text."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Context:
    """A text and the character spans of one expression in it: several, if the expression has gaps.

    A paraphrase takes the place of the first span, and the words in the gaps follow it:
    "threw her under the bus" becomes "betrayed her".
    """

    text: str
    spans: tuple[Span, ...]

    @classmethod
    def from_parts(cls, before: str, expression: str, after: str) -> Self:
        return cls(before + expression + after, ((len(before), len(before) + len(expression)),))

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]

    @property
    def expression(self) -> str:
        return " ".join(self.text[start:end] for start, end in self.spans)

    @property
    def before(self) -> str:
        return self.text[: self.start]

    @property
    def after(self) -> str:
        gaps = (self.text[left[1] : right[0]].rstrip() for left, right in pairwise(self.spans))
        return "".join(gaps) + self.text[self.end :]

    def replaced(self, paraphrase: str) -> str:
        return self.before + paraphrase + self.after
