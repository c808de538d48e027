"""The parts of `best` that `Settings.without` can leave out. Leaving one out needs no other model passes."""

from collections.abc import Iterable

from unidiom.text.languages import language_of

# Each with the shapes of the candidates that go with it.
PARTS = {
    "definitions": (),
    "ranking": ("own_word", "kept_word", "single"),  # which leaves the definer alone
    "kept-words": ("own_word", "kept_word"),
    "variety": (),
    "plurals": (),
}


def active_parts(lang: str, has_definer: bool) -> list[str]:
    idle = {
        *(("variety",) if has_definer else ("definitions", "ranking")),
        *(() if language_of(lang).with_number else ("plurals",)),
    }
    return [part for part in PARTS if part not in idle]


def shapes_of(parts: Iterable[str]) -> set[str]:
    return {shape for part in parts for shape in PARTS[part]}
