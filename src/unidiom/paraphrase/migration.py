"""Settings as earlier releases stored them, in today's terms."""

from collections.abc import Iterable
from typing import Any

_FORMER_PARTS = ("gloss", "pairs", "patterns", "similarity", "topic")  # `best` has none of them now


def current_parts(without: str | Iterable[str]) -> list[str]:
    parts = without.split() if isinstance(without, str) else without
    return [part for part in parts if part not in _FORMER_PARTS]


def migrated_settings(stored: dict[str, Any]) -> dict[str, Any]:
    """A lexicon that names no definer was built without one."""
    return {"definer": "", **stored, "without": current_parts(stored.get("without", ()))}
