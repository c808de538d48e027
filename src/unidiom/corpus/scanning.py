"""Find the lines that may hold any of many expressions, in one pass over raw bytes.

Expressions and text are both reduced to a skeleton, without case, spacing, hyphens or apostrophes, and
Aho-Corasick looks for one in the other. That may let a wrong line through; `occurrences` has the last word.
"""

import string
import unicodedata
from collections.abc import Iterator, Sequence

from ahocorasick_rs import BytesAhoCorasick, Implementation

from unidiom.text.expressions import APOSTROPHES, HYPHENS

_SPACES = "".join(chr(code) for code in range(0x3001) if chr(code).isspace() and chr(code) not in "\r\n")
# `i` goes too, because its capital may be `İ`.
_DROPPED = bytes(set(f"{_SPACES}{APOSTROPHES}{HYPHENS}iIİ\u0307".encode()))
_FOLDED = bytes.maketrans(f"{string.ascii_uppercase}\r".encode(), f"{string.ascii_lowercase}\n".encode())
_MAX_SPELLINGS = 64
_MAX_BYTES_FOR_DFA = 100_000  # the fastest automaton, but it takes up to a kilobyte a pattern byte


def _skeleton(data: bytes) -> bytes:
    return data.translate(_FOLDED, _DROPPED)


def _spellings(form: str) -> set[bytes]:
    """Skeletons of a form, or of its first words: outside ASCII, case and accents change the bytes."""
    skeletons = {b""}
    for word in form.replace("'", " ").split():
        cases = (word, word.capitalize(), word.upper())
        ways = {
            _skeleton(unicodedata.normalize(nf, case).encode()) for case in cases for nf in ("NFC", "NFD")
        }
        if len(skeletons) * len(ways) > _MAX_SPELLINGS:
            break
        skeletons = {start + way for start in skeletons for way in ways}
    return {skeleton or b"\n" for skeleton in skeletons}  # with nothing to look for, try every line


class Scanner:
    def __init__(self, forms: Sequence[str]) -> None:
        patterns = [(spelling, form) for form in forms for spelling in _spellings(form)]
        self._forms = [form for _, form in patterns]
        small = sum(len(spelling) for spelling, _ in patterns) < _MAX_BYTES_FOR_DFA
        self._automaton = BytesAhoCorasick(
            [spelling for spelling, _ in patterns], implementation=Implementation.DFA if small else None
        )

    def scan(self, block: bytes) -> Iterator[tuple[str, set[str]]]:
        """Yield each promising line, with the forms that it may hold."""
        skeleton = _skeleton(block) + b"\n"
        promising: dict[int, set[str]] = {}
        line = counted = 0
        for pattern, _, end in self._automaton.find_matches_as_indexes(skeleton, overlapping=True):
            line += skeleton.count(b"\n", counted, end - 1)
            counted = end - 1
            promising.setdefault(line, set()).add(self._forms[pattern])
        lines = block.replace(b"\r", b"\n").split(b"\n") if promising else []
        for line, forms in promising.items():
            yield lines[line].decode(), forms
