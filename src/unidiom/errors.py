"""The one exception that a user's mistake raises, and the wording shared by its messages."""

from collections.abc import Iterable
from difflib import get_close_matches


class UnidiomError(Exception):
    """A mistake in the input or the settings. The message is one line that names the cause."""


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    """Word the refusal of a misspelt name, with the nearest valid one."""
    names = list(valid)
    nearest = get_close_matches(str(name), names, n=1, cutoff=0.0)
    return f"unknown {kind} {name!r}" + (f"; did you mean {nearest[0]!r}?" if nearest else "")


def first_line(error: BaseException) -> str:
    """Shorten another library's error to fit in one of ours."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
