"""What the formats with markup share: prose among marks, and a guard that no edit changes the parse."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from unidiom.errors import UnidiomError
from unidiom.rewrite.documents.document import CODE, OBJECT, Document, masked
from unidiom.rewrite.documents.edits import Edit, applied
from unidiom.rewrite.documents.passages import Mark, Passage

# Why a passage may not change.
ANCHOR = "links may lead to it by its words"
DRAWN = "the columns of its table depend on its width"
UNKNOWN = "its directive may hold code"


class Piece(Enum):
    TEXT = auto()
    OPENING = auto()
    CLOSING = auto()


Pieces = Iterable[tuple[Piece | str, int, int]]  # each with its span; a string is the character it reads as


class Markup(Document, ABC):
    not_prose: re.Pattern[str]  # in what the parser takes for text

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._unix = source.replace("\r\n", " \n").replace("\r", "\n")  # with the same offsets

    @abstractmethod
    def _structure(self, written: str) -> list:
        """All that the parser finds in a passage but its words, and where its lines break."""

    def _prose(self, content: str, places: Sequence[int], pieces: Pieces) -> Passage:
        """`places` has the offset in the source of each character of `content`, and of its end."""
        characters: list[tuple[str, int, int]] = []
        marks = []
        for piece, start, end in pieces:
            if piece is Piece.TEXT:
                characters += [(content[at], places[at], places[at + 1]) for at in range(start, end)]
            elif isinstance(piece, Piece):
                marks.append(Mark(places[start], places[end], piece is Piece.OPENING))
            else:
                characters.append((piece, places[start], places[end]))
        text = masked(CODE, masked(self.not_prose, "".join(each[0] for each in characters)))
        kept = [at for at in range(len(text)) if text[at - 1 : at + 1] != OBJECT * 2]
        return Passage(
            self.source,
            "".join(text[at] for at in kept),
            [characters[at][1] for at in kept],
            [characters[at][2] for at in kept],
            (places[0], places[-1]),
            marks,
        )

    def _can_apply(self, passage: Passage, edits: Sequence[Edit]) -> bool:
        if not super()._can_apply(passage, edits):
            return False
        start, end = passage.span
        old = self.source[start:end]
        new = applied(old, [(first - start, last - start, text) for first, last, text in edits])
        try:
            return self._structure(old) == self._structure(new)
        except UnidiomError:  # the new text cannot even be parsed
            return False
